// Memrefs and tensors as views of memory.

#include "oracles/machine/Machine.h"
#include "oracles/reference/Shared.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace phifuzz::reference {

Regs MemRef::flatten() const {
  Regs all = {base, offset};
  all.append(sizes);
  all.append(strides);
  return all;
}

/// What the type states comes from the type, so that addresses fold.
MemRef Decoder::memref(Value value) {
  auto type = cast<ShapedType>(value.getType());
  ArrayRef<Reg> all = regs(value);
  size_t rank = type.getRank();
  MemRef view = {all[0], all[1], Regs(all.slice(2, rank)),
                 Regs(all.take_back(rank)), type.getElementType()};
  auto refine = [&](Reg &reg, int64_t stated) {
    if (ShapedType::isStatic(stated))
      reg = index(stated);
  };
  for (auto [size, stated] : llvm::zip(view.sizes, type.getShape()))
    refine(size, stated);
  auto memrefType = dyn_cast<MemRefType>(type);
  if (!memrefType)
    return view;
  if (memrefType.getLayout().isIdentity() && type.hasStaticShape())
    return contiguous(view.base, view.element, view.sizes);
  auto [strides, offset] = memrefType.getStridesAndOffset();
  refine(view.offset, offset);
  for (auto [stride, stated] : llvm::zip(view.strides, strides))
    refine(stride, stated);
  return view;
}

unsigned Decoder::bytesOf(Type element) {
  return scalarType(element).bytes() * layoutOf(element).size();
}

MemRef Decoder::contiguous(Reg base, Type element, ArrayRef<Reg> sizes) {
  Regs strides(sizes.size(), index(1));
  for (size_t i = sizes.size(); i-- > 1;)
    strides[i - 1] = builder().mul(strides[i], sizes[i]);
  return {base, index(0), Regs(sizes), strides, element};
}

/// Extents whose product may wrap around are too large, whatever it comes to.
static Reg allocateBytes(Decoder &d, Reg bytes, ArrayRef<Reg> sizes,
                         machine::Space space) {
  constexpr int64_t maxExtent = 1 << 30;
  Builder &b = d.builder();
  Reg base = b.allocate(bytes, space);
  for (Reg size : sizes)
    if (static_cast<uint64_t>(b.constantOf(size).value_or(-1)) > maxExtent)
      b.require(b.emit(Op::LeU, {size, d.index(maxExtent)}),
                machine::outOfMemory);
  return base;
}

MemRef Decoder::allocate(Type element, ArrayRef<Reg> sizes,
                         machine::Space space) {
  Reg bytes = index(bytesOf(element));
  for (Reg size : sizes)
    bytes = builder().mul(bytes, size);
  return contiguous(allocateBytes(*this, bytes, sizes, space), element, sizes);
}

MemRef allocateFor(Decoder &d, MemRefType type, ValueRange dynamicSizes,
                   machine::Space space) {
  Builder &b = d.builder();
  MemRef view = d.contiguous({}, type.getElementType(),
                             d.mixed(type.getShape(), dynamicSizes));
  Reg span = view.rank() ? b.mul(view.sizes[0], view.strides[0]) : d.index(1);
  if (!type.getLayout().isIdentity()) {
    auto [strides, offset] = type.getStridesAndOffset();
    if (offset < 0 || llvm::any_of(strides, [](int64_t s) { return s < 0; }))
      d.unsupported("allocations with a dynamic layout");
    view.offset = d.index(offset);
    view.strides = d.mixed(strides, {});
    span = b.add(view.offset, d.index(1));
    for (auto [size, stride] : llvm::zip(view.sizes, view.strides))
      span = b.add(span, b.mul(size, stride));
  }

  Reg bytes = b.mul(span, d.index(d.bytesOf(view.element)));
  if (space != machine::Space::Workgroup) {
    view.base = allocateBytes(d, bytes, view.sizes, space);
    return view;
  }
  std::optional<int64_t> known = b.constantOf(bytes);
  if (!known)
    d.unsupported("workgroup memory of a dynamic size");
  view.base = b.addressOf(d.program.addGlobal(
      {.space = space, .bytes = static_cast<uint64_t>(known.value_or(0))}));
  return view;
}

void defineAsCast(Decoder &d, Value result, const MemRef &actual) {
  Builder &b = d.builder();
  d.define(result, actual);
  MemRef stated = d.memref(result);
  Reg poison = b.constant(actual.base.type, machine::Value::poison());
  auto expect = [&](Reg is, Reg should, std::optional<Reg> extent) {
    if (is == should)
      return;
    Reg holds = b.emit(Op::Eq, {is, should});
    // No access depends on the stride of a dimension with one element.
    if (extent)
      holds = b.emit(Op::Or, {holds, b.emit(Op::LeS, {*extent, d.index(1)})});
    stated.base = b.select(holds, stated.base, poison);
  };
  expect(actual.offset, stated.offset, std::nullopt);
  for (unsigned i = 0; i < actual.rank(); ++i) {
    expect(actual.sizes[i], stated.sizes[i], std::nullopt);
    expect(actual.strides[i], stated.strides[i], actual.sizes[i]);
  }
  d.define(result, stated);
}

Reg Decoder::address(const MemRef &view, ArrayRef<Reg> indices) {
  Builder &b = builder();
  Reg bytes = index(bytesOf(view.element));
  Reg pointer = b.element(view.base, view.offset, bytes);
  for (auto [i, size, stride] : llvm::zip(indices, view.sizes, view.strides))
    pointer = b.element(pointer, i, b.mul(stride, bytes), size);
  return pointer;
}

Regs Decoder::load(const MemRef &view, ArrayRef<Reg> indices) {
  Reg pointer = address(view, indices);
  Regs lanes;
  for (auto [i, type] : llvm::enumerate(layoutOf(view.element)))
    lanes.push_back(
        builder().load(type, builder().offset(pointer, i * type.bytes())));
  return lanes;
}

void Decoder::store(ArrayRef<Reg> value, const MemRef &view,
                    ArrayRef<Reg> indices) {
  Reg pointer = address(view, indices);
  for (auto [i, lane] : llvm::enumerate(value))
    builder().store(lane, builder().offset(pointer, i * lane.type.bytes()));
}

void Decoder::requireSameShape(const MemRef &a, const MemRef &b,
                               StringRef otherwise) {
  for (auto [first, second] : llvm::zip(a.sizes, b.sizes))
    if (first != second)
      builder().require(builder().emit(Op::Eq, {first, second}), otherwise);
}

void Decoder::copy(const MemRef &from, const MemRef &to) {
  requireSameShape(from, to, "a copy between different shapes");
  for (Reg size : from.sizes)
    if (builder().constantOf(size).value_or(-1) < 0)
      builder().require(builder().emit(Op::GeS, {size, index(0)}),
                        "a copy of a negative size");
  forEachIndex(from.sizes, [&](ArrayRef<Reg> indices) {
    store(load(from, indices), to, indices);
  });
}

MemRef Decoder::clone(const MemRef &from) {
  MemRef made = allocate(from.element, from.sizes);
  copy(from, made);
  return made;
}

/// Taking a slice has no effect, so a compiler may do it early. Only an access
/// through one that reaches outside is undefined.
MemRef Decoder::slice(const MemRef &whole, Operation *op, ShapedType part) {
  Builder &b = builder();
  auto slice = cast<OffsetSizeAndStrideOpInterface>(op);
  Regs offsets = mixed(slice.getStaticOffsets(), slice.getOffsets());
  Regs sizes = mixed(slice.getStaticSizes(), slice.getSizes());
  Regs steps = mixed(slice.getStaticStrides(), slice.getStrides());

  MemRef view = {whole.base, whole.offset, {}, {}, whole.element};
  for (unsigned i = 0; i < whole.rank(); ++i) {
    Reg last = b.add(offsets[i], b.mul(b.add(sizes[i], index(-1)), steps[i]));
    for (Reg end : {offsets[i], last})
      view.base = b.element(view.base, end, index(0), whole.sizes[i]);
    view.offset = b.add(view.offset, b.mul(offsets[i], whole.strides[i]));

    // Which of several dimensions of one element goes changes no address.
    int64_t size = slice.getStaticSizes()[i];
    bool mustKeep = whole.rank() - i == part.getRank() - view.rank();
    bool isKept = view.rank() < part.getRank() &&
                  (mustKeep || size != 1 || part.getDimSize(view.rank()) == 1);
    if (isKept) {
      view.sizes.push_back(sizes[i]);
      view.strides.push_back(b.mul(steps[i], whole.strides[i]));
    }
  }
  // An empty slice reaches nowhere, and its base may yet be freed.
  for (Reg size : sizes)
    if (b.constantOf(size).value_or(0) == 0)
      view.base =
          b.select(b.emit(Op::Eq, {size, index(0)}), whole.base, view.base);
  // A compiler may hoist a slice that nothing reads, and may also copy one.
  if (!options.source)
    b.require(b.emit(Op::Eq, {view.base, whole.base}), "a slice out of bounds");
  return view;
}

void Decoder::forEachIndex(ArrayRef<Reg> sizes,
                           function_ref<void(ArrayRef<Reg>)> body) {
  if (sizes.empty())
    return body({});
  builder().loop(index(0), sizes.front(), index(1), {},
                 [&](Reg outer, ArrayRef<Reg>) {
                   forEachIndex(sizes.drop_front(), [&](ArrayRef<Reg> inner) {
                     Regs indices = {outer};
                     llvm::append_range(indices, inner);
                     body(indices);
                   });
                   return Regs();
                 });
}

} // namespace phifuzz::reference
