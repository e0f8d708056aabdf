#include "oracles/reference/Decoder.h"

using namespace mlir;

namespace phifuzz::reference {
namespace {

constexpr std::pair<StringLiteral, Op> mathOps[] = {
    {"absi", Op::Abs},
    {"ctlz", Op::LeadingZeros},
    {"cttz", Op::TrailingZeros},
    {"ctpop", Op::PopCount},
    {"ipowi", Op::PowS},
    {"absf", Op::FAbs},
    {"copysign", Op::CopySign},
    {"fma", Op::Fma},
    {"floor", Op::Floor},
    {"ceil", Op::Ceil},
    {"round", Op::Round},
    {"roundeven", Op::RoundEven},
    {"trunc", Op::RoundToZero},
    {"sqrt", Op::Sqrt},
    {"rsqrt", Op::Rsqrt},
    {"cbrt", Op::Cbrt},
    {"exp", Op::Exp},
    {"exp2", Op::Exp2},
    {"expm1", Op::ExpM1},
    {"log", Op::Log},
    {"log2", Op::Log2},
    {"log10", Op::Log10},
    {"log1p", Op::Log1p},
    {"powf", Op::Pow},
    {"sin", Op::Sin},
    {"cos", Op::Cos},
    {"tan", Op::Tan},
    {"asin", Op::Asin},
    {"acos", Op::Acos},
    {"atan", Op::Atan},
    {"atan2", Op::Atan2},
    {"sinh", Op::Sinh},
    {"cosh", Op::Cosh},
    {"tanh", Op::Tanh},
    {"asinh", Op::Asinh},
    {"acosh", Op::Acosh},
    {"atanh", Op::Atanh},
    {"erf", Op::Erf},
    {"erfc", Op::Erfc},
    {"isnan", Op::IsNaN},
    {"isinf", Op::IsInf},
    {"isfinite", Op::IsFinite},
    {"isnormal", Op::IsNormal},
};

/// Undecided for an exponent that the float type cannot hold.
void integerPower(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  d.mapLanes(op, [&](ArrayRef<Reg> x) {
    Reg exponent = b.convert(Op::SToF, x[1], x[0].type);
    Reg isSmall = b.compareFloats(machine::Less, b.emit(Op::FAbs, exponent),
                                  b.floatConstant(exponent.type, 256));
    return b.select(
        isSmall, b.emit(Op::Pow, {x[0], exponent}, d.flagsOf(op)),
        b.constant(x[0].type, machine::Value::undecided(x[0].type)));
  });
}

/// The definition's formula has the bounds exchanged, and MLIR's expansion has
/// followed it. So the result is decided only where both readings agree.
void clamp(Decoder &d, Operation *op) {
  Builder &b = d.builder();
  machine::Flags flags = d.flagsOf(op) | machine::NoSignedZeros;
  d.mapLanes(op, [&](ArrayRef<Reg> x) {
    auto within = [&](Reg low, Reg high) {
      return b.emit(Op::Maximum,
                    {b.emit(Op::Minimum, {x[0], high}, flags), low}, flags);
    };
    Reg named = within(x[1], x[2]), written = within(x[2], x[1]);
    return b.select(
        b.compareFloats(machine::Equal, named, written), named,
        b.constant(x[0].type, machine::Value::undecided(x[0].type)));
  });
}

void sineAndCosine(Decoder &d, Operation *op) {
  for (Op function : {Op::Sin, Op::Cos})
    d.mapLanes(
        op,
        [&](ArrayRef<Reg> x) {
          return d.builder().emit(function, x, d.flagsOf(op));
        },
        function == Op::Cos);
}

} // namespace

void addMathRules(Rules &rules) {
  for (auto [name, op] : mathOps)
    rules.elementwise(("math." + name).str(), op);
  rules.add("math.fpowi", integerPower);
  rules.add("math.clampf", clamp);
  rules.add("math.sincos", sineAndCosine);
}

} // namespace phifuzz::reference
