#include "oracles/spirv/Rows.h"

namespace phifuzz::spirv {

using machine::Cause;
using machine::Value;

Regs constantLanes(machine::Builder &builder, const TypeLayout &shape,
                   ArrayRef<Value> values) {
  Regs lanes;
  shape.forEachLane([&](Type type, uint64_t) {
    lanes.push_back(builder.constant(type, values.consume_front()));
  });
  return lanes;
}

bool keepsLayout(const TypeLayout *member, spv::Decoration decoration,
                 uint32_t operand) {
  if (decoration != spv::Decoration::MatrixStride)
    return decoration != spv::Decoration::RowMajor;
  // The member may be an array of matrices.
  while (member && member->depth > 2)
    member = member->element;
  return member && member->stride == operand;
}

void Decorations::add(spv::Decoration decoration, uint32_t operand) {
  using machine::Rounding;
  constexpr Rounding roundings[] = {Rounding::NearestEven, Rounding::ToZero,
                                    Rounding::Up, Rounding::Down};
  // In the order of the bits of FPFastMathMode: NotNaN, NotInf, NSZ,
  // AllowRecip and Fast, which allows everything.
  constexpr machine::Flags fastMath[] = {
      machine::NoNaNs, machine::NoInfs, machine::NoSignedZeros,
      machine::Reciprocal,
      machine::NoNaNs | machine::NoInfs | machine::NoSignedZeros |
          machine::Reciprocal | machine::Reassociate | machine::Contract |
          machine::Approximate};
  switch (decoration) {
  case spv::Decoration::NoSignedWrap:
    flags |= machine::NoSignedWrap;
    break;
  case spv::Decoration::NoUnsignedWrap:
    flags |= machine::NoUnsignedWrap;
    break;
  case spv::Decoration::FPRoundingMode:
    rounding = roundings[operand % std::size(roundings)];
    break;
  case spv::Decoration::FPFastMathMode:
    for (auto [bit, allowed] : llvm::enumerate(fastMath))
      if (operand >> bit & 1)
        flags |= allowed;
    break;
  default:
    break;
  }
}

Regs Site::mapLanes(llvm::function_ref<Reg(ArrayRef<Reg>)> compute) const {
  Regs lanes;
  Regs inputs(operands.size());
  for (size_t index = 0; index < result.lanes; ++index) {
    for (size_t operand = 0; operand < inputs.size(); ++operand)
      inputs[operand] = lane(operand, index);
    lanes.push_back(compute(inputs));
  }
  return lanes;
}

Reg Site::undefinedUnless(Reg condition, Reg value) const {
  Value otherwise = Value::undefined(value.type, Cause::OutOfRange);
  return emit(Op::Select,
              {condition, value, builder.constant(value.type, otherwise)});
}

Reg Site::undecidedUnless(Reg condition, Reg value) const {
  Value otherwise = Value::undecided(value.type, Cause::FloatFreedom);
  return emit(Op::Select,
              {condition, value, builder.constant(value.type, otherwise)});
}

Lanes Semantics::apply(const Site &site) const {
  if (site.result.lanes > TypeLayout::maxLanes)
    return std::nullopt;
  Lanes lanes = emit(site);
  if (!lanes || lanes->size() != site.result.lanes)
    return std::nullopt;
  const Reg *next = lanes->begin();
  bool fits = true;
  site.result.forEachLane(
      [&](Type type, uint64_t) { fits &= next++->type == type; });
  return fits ? std::move(lanes) : std::nullopt;
}

const std::vector<Semantics> &allSemantics() {
  static const std::vector<Semantics> byCode = [] {
    std::vector<Semantics> rows;
    for (ArrayRef<Semantics> table :
         {integerRows(), floatRows(), compositeRows(), memoryRows(),
          groupRows()})
      llvm::append_range(rows, table);
#define INSTRUCTIONS(Name) llvm::append_range(rows, instructionsOf##Name());
#include "targets/Targets.def"
    std::ranges::sort(rows, {}, &Semantics::code);
    return rows;
  }();
  return byCode;
}

const Semantics *findSemantics(uint32_t code) {
  const std::vector<Semantics> &rows = allSemantics();
  auto row = std::ranges::lower_bound(rows, code, {}, &Semantics::code);
  return row != rows.end() && row->code == code ? &*row : nullptr;
}

} // namespace phifuzz::spirv
