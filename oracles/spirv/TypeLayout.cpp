#include "oracles/spirv/TypeLayout.h"

using llvm::ArrayRef;

namespace phifuzz::spirv {
namespace {

using machine::Type;

/// Small enough that no product of two sizes overflows.
constexpr uint64_t maxBytes = uint64_t{1} << 31;
constexpr unsigned maxDepth = 64;
constexpr uint64_t tooManyLanes = TypeLayout::maxLanes + 1;

bool isStorable(const TypeLayout *shape) { return shape && shape->lanes != 0; }

} // namespace

TypeLayout::Member TypeLayout::part(uint64_t index) const {
  if (kind == Struct)
    return members[index];
  return {element, index * stride, index * element->lanes};
}

void TypeLayout::forEachLane(llvm::function_ref<void(Type, uint64_t)> visit,
                             uint64_t offset) const {
  if (kind == Scalar || kind == Pointer)
    return visit(scalar, offset);
  for (uint64_t i = 0; i < count; ++i) {
    Member member = part(i);
    member.shape->forEachLane(visit, offset + member.offset);
  }
}

const TypeLayout *TypeLayouts::own(const TypeLayout &shape) {
  if (shape.bytes > maxBytes || shape.depth > maxDepth)
    return nullptr;
  return new (allocator) TypeLayout(shape);
}

const TypeLayout *TypeLayouts::scalar(Type type) {
  return own({.kind = TypeLayout::Scalar,
              .scalar = type,
              .lanes = 1,
              .bytes = type.bytes()});
}

const TypeLayout *TypeLayouts::pointer(const TypeLayout *pointee) {
  if (!isStorable(pointee))
    return nullptr;
  return own({.kind = TypeLayout::Pointer,
              .scalar = Type::pointer(),
              .lanes = 1,
              .bytes = Type::pointer().bytes(),
              .element = pointee});
}

const TypeLayout *TypeLayouts::array(const TypeLayout *element, uint64_t count,
                                     uint64_t stride) {
  if (!isStorable(element) || count == 0 || count > maxBytes ||
      stride > maxBytes)
    return nullptr;
  stride = stride ? stride : element->bytes;
  return own({.kind = TypeLayout::Array,
              .scalar = element->scalar,
              .lanes = std::min(element->lanes * count, tooManyLanes),
              .bytes = std::max(stride * count, element->bytes),
              .element = element,
              .count = count,
              .stride = stride,
              .depth = element->depth + 1});
}

const TypeLayout *TypeLayouts::runtimeArray(const TypeLayout *element,
                                            uint64_t stride) {
  const TypeLayout *ofOne = array(element, 1, stride);
  if (!ofOne)
    return nullptr;
  TypeLayout shape = *ofOne;
  shape.kind = TypeLayout::RuntimeArray;
  shape.lanes = tooManyLanes;
  shape.bytes = shape.count = 0;
  return own(shape);
}

const TypeLayout *TypeLayouts::structure(ArrayRef<const TypeLayout *> members,
                                         ArrayRef<uint64_t> offsets) {
  if (members.empty() || !llvm::all_of(members, isStorable))
    return nullptr;
  TypeLayout shape{.kind = TypeLayout::Struct,
                   .scalar = members.front()->scalar,
                   .count = members.size()};
  auto *placed = allocator.Allocate<TypeLayout::Member>(members.size());
  for (auto [i, member] : llvm::enumerate(members)) {
    uint64_t offset = i < offsets.size() ? offsets[i] : shape.bytes;
    placed[i] = {member, offset, shape.lanes};
    shape.lanes = std::min(shape.lanes + member->lanes, tooManyLanes);
    shape.bytes = std::max(shape.bytes, offset + member->bytes);
    shape.depth = std::max(shape.depth, member->depth + 1);
  }
  shape.members = {placed, members.size()};
  if (members.back()->kind == TypeLayout::RuntimeArray)
    shape.stride = members.back()->stride;
  return own(shape);
}

} // namespace phifuzz::spirv
