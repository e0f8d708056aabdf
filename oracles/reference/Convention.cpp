#include "oracles/reference/Convention.h"

#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;

namespace phifuzz::reference {
namespace {

constexpr StringLiteral otherConvention = "this way to pass a value";

class Matcher {
public:
  explicit Matcher(ArrayRef<machine::Type> lowered) : lowered(lowered) {}

  std::optional<Convention> match(ArrayRef<Types> values, bool isBare) {
    unsigned position = 0;
    for (const Types &value : values) {
      bool isMemRef = value.size() > 1 && value[0] == machine::Type::pointer();
      if (isMemRef && !take(value[0], position))
        return std::nullopt;
      for (unsigned i = 0; i < value.size() && !(isMemRef && isBare); ++i)
        if (!take(value[i], position + i))
          return std::nullopt;
      position += value.size();
    }
    return lowered.empty() ? std::optional(found) : std::nullopt;
  }

private:
  bool take(machine::Type type, unsigned position) {
    if (lowered.empty())
      return false;
    machine::Type next = lowered.consume_front();
    found.origins.push_back(position);
    if (next.kind != machine::Type::Integer || type.kind == next.kind)
      return type == next;
    if (type.kind != machine::Type::Index)
      return type.isSmallFloat() && type.width == next.width;
    unsigned earlier = std::exchange(found.indexWidth, next.width);
    return earlier == 0 || earlier == next.width;
  }

  ArrayRef<machine::Type> lowered;
  Convention found;
};

Reg resized(Builder &builder, Reg reg, machine::Type to) {
  return reg.type.width == to.width ? reg.as(to)
                                    : builder.convert(Op::ResizeS, reg, to);
}

/// Tells the decoder if there is none, or if the two sides see memory
/// differently.
std::optional<Convention> conventionOf(Decoder &d, TypeRange types,
                                       ArrayRef<machine::Type> lowered) {
  SmallVector<Types> values;
  for (Type type : types)
    values.push_back(d.typesOf(type));
  std::optional<Convention> convention = Convention::match(values, lowered);
  if (!convention)
    d.unsupported(otherConvention);
  for (Type type : types) {
    if (d.failed() || !isa<MemRefType, RankedTensorType>(type))
      continue;
    Types element = d.typesOf(cast<ShapedType>(type).getElementType());
    if (!hasLlvmLayout(element.front(), element.size()))
      d.unsupported("buffers of vectors that LLVM pads or packs");
    if (element.front().kind == machine::Type::Index &&
        convention->indexWidth != element.front().width)
      d.unsupported("buffers of an index whose width changes");
  }
  return d.failed() ? std::nullopt : convention;
}

Regs variablesOf(Decoder &d, ArrayRef<machine::Type> types) {
  Regs regs;
  for (machine::Type type : types)
    regs.push_back(d.builder().variable(type));
  return regs;
}

} // namespace

bool isLoweredFunction(Operation *function) {
  return function->getName().getStringRef() == "llvm.func";
}

std::optional<Convention> Convention::match(ArrayRef<Types> values,
                                            ArrayRef<machine::Type> lowered) {
  std::optional<Convention> full = Matcher(lowered).match(values, false);
  return full ? full : Matcher(lowered).match(values, true);
}

bool hasLlvmLayout(machine::Type scalar, unsigned lanes) {
  return lanes == 1 ||
         (llvm::has_single_bit(lanes) && scalar.width == 8 * scalar.bytes());
}

Regs lowerValues(Decoder &d, ValueRange values, TypeRange lowered) {
  Types types = d.typesOf(lowered);
  std::optional<Convention> convention =
      conventionOf(d, values.getTypes(), types);
  if (!convention)
    return variablesOf(d, types);
  Regs whole, regs;
  for (Value value : values)
    whole.append(isa<MemRefType>(value.getType()) ? d.memref(value).flatten()
                                                  : Regs(d.regs(value)));
  for (auto [origin, type] : llvm::zip(convention->origins, types))
    regs.push_back(resized(d.builder(), whole[origin], type));
  return regs;
}

Regs lowerArguments(Decoder &d, ValueRange values, Operation *function) {
  return lowerValues(d, values,
                     cast<FunctionOpInterface>(function).getArgumentTypes());
}

Regs raiseValues(Decoder &d, ArrayRef<Reg> lowered, TypeRange types) {
  Types given;
  for (Reg reg : lowered)
    given.push_back(reg.type);
  std::optional<Convention> convention = conventionOf(d, types, given);
  if (!convention)
    return variablesOf(d, d.typesOf(types));
  // A bare pointer leaves the rest to the type.
  Regs regs;
  for (Type type : types) {
    auto memref = dyn_cast<MemRefType>(type);
    if (!memref) {
      regs.append(variablesOf(d, d.typesOf(type)));
      continue;
    }
    auto [strides, offset] = memref.getStridesAndOffset();
    regs.append(MemRef{{0, machine::Type::pointer()},
                       d.index(offset),
                       d.mixed(memref.getShape(), {}),
                       d.mixed(strides, {}),
                       memref.getElementType()}
                    .flatten());
  }
  for (auto [origin, reg] : llvm::zip(convention->origins, lowered))
    regs[origin] = resized(d.builder(), reg, regs[origin].type);
  return regs;
}

} // namespace phifuzz::reference
