// An inexact operand stands for an interval. An op is computed at each corner
// of its operands' intervals, which bounds the result wherever the op is
// monotonic, and then widened by whatever freedom the op itself has.

#include "oracles/machine/MathFunctions.h"
#include "oracles/machine/Scalar.h"

#include <cmath>
#include <limits>

namespace phifuzz::machine {
namespace {

constexpr double unbounded = INFINITY;
/// As an error, it spans both zeros, or all NaNs, and nothing else.
constexpr double tiny = std::numeric_limits<double>::denorm_min();

bool identical(double a, double b) {
  return std::bit_cast<uint64_t>(a) == std::bit_cast<uint64_t>(b) ||
         (std::isnan(a) && std::isnan(b));
}

struct Interval {
  double middle, low, high;

  bool isPoint() const { return identical(low, high); }
  bool contains(double x) const { return low <= x && x <= high; }
};

/// `Minimum` and `Maximum`.
double extremum(double x, double y, bool smaller) {
  if (std::isnan(x) || std::isnan(y))
    return NAN;
  bool xIsSmaller = x < y || (x == y && std::signbit(x));
  return xIsSmaller == smaller ? x : y;
}

/// Whether the result may be rounded the other way, or not at all.
bool mayRoundOtherwise(const Instruction &instruction,
                       const RunOptions &options) {
  // Contraction saves rounding a product or a conversion, never the sum.
  bool contracts =
      (instruction.flags & Contract) &&
      (instruction.op == Op::FMul || instruction.op == Op::FResize);
  return options.driverFloats || contracts ||
         instruction.type.width < options.emulatedFloatsBelow;
}

Flags flagsUnder(const RunOptions &options, const Instruction &instruction) {
  bool reduces = instruction.op == Op::FAdd || instruction.op == Op::FMul;
  return instruction.flags |
         (options.reassociatesFloats && reduces ? Reassociate : 0) |
         (options.finiteFloats ? NoNaNs | NoInfs : 0);
}

class FloatOperands {
public:
  FloatOperands(const Instruction &instruction, const Value &a, const Value &b,
                const Value &c, const RunOptions &options)
      : instruction(instruction), op(instruction.op),
        flags(flagsUnder(options, instruction)), format(instruction.type),
        choice(options.choice), onDriver(options.driverFloats),
        isPolynomial(options.approximatesMath),
        keepsStart(options.extremaStartAtInfinity),
        roundsFreely(mayRoundOtherwise(instruction, options)), a(a), b(b),
        x(intervalOf(a)), y(&b == &a ? x : intervalOf(b)),
        z(&c == &a ? x : intervalOf(c)) {}

  Value evaluate() const;

private:
  bool has(Flags any) const { return flags & any; }
  bool ignoresSignOfZero() const {
    return onDriver || has(NoSignedZeros | Reassociate);
  }
  bool anyOperand(bool (*test)(double)) const {
    return test(x.middle) || test(y.middle) || test(z.middle);
  }
  bool breaksPromise(double number) const {
    return (has(NoNaNs) && std::isnan(number)) ||
           (has(NoInfs) && std::isinf(number));
  }
  bool allFinite() const {
    return !anyOperand([](double v) { return !std::isfinite(v); });
  }
  /// Vulkan leaves infinities open, but no model runs on a device that cannot
  /// start a search for the greatest number at the least.
  bool startsExtremum() const {
    bool isMaximum = op == Op::Maximum || op == Op::MaxNum;
    double start = isMaximum ? -INFINITY : INFINITY;
    return keepsStart && (isMaximum || op == Op::Minimum || op == Op::MinNum) &&
           ((x.middle == start && std::isfinite(y.middle)) ||
            (y.middle == start && std::isfinite(x.middle)));
  }
  bool allPoints() const { return x.isPoint() && y.isPoint() && z.isPoint(); }
  Value undecided() const {
    return Value::undecided(instruction.type, Cause::FloatFreedom);
  }

  Interval intervalOf(const Value &value) const;
  double compute(double p, double q, double r) const;
  bool isOpenInSpirv(double result) const;
  Value chosenInSpirv() const;
  bool cornersBound() const;
  bool isExact(double result) const;
  double reassociationError(double result) const;
  double functionError(double result) const;
  double ownError(double result) const;
  Value arithmetic() const;
  Value test() const;
  Value toInteger() const;

  const Instruction &instruction;
  Op op;
  Flags flags;
  /// Of the result.
  FloatFormat format;
  Choice choice;
  bool onDriver, isPolynomial, keepsStart, roundsFreely;
  const Value &a, &b;
  Interval x, y, z;
};

Interval FloatOperands::intervalOf(const Value &value) const {
  double middle = toDouble(value.bits, instruction.from);
  if ((value.isKnown() && !ignoresSignOfZero()) || !std::isfinite(middle))
    return {middle, middle, middle};
  FloatFormat from(instruction.from);
  double error = value.error();
  Interval interval = {middle, from.round(middle - error),
                       from.round(middle + error)};
  // A driver may flush a denormal to either zero.
  double limit = onDriver ? from.smallestNormal() : tiny;
  if (ignoresSignOfZero() && interval.low >= 0 && interval.low < limit)
    interval.low = -0.0;
  if (ignoresSignOfZero() && interval.high <= 0 && interval.high > -limit)
    interval.high = 0.0;
  return interval;
}

/// Rounding a double again is harmless for the basic operations, because it has
/// more than twice the precision of any narrower type.
double FloatOperands::compute(double p, double q, double r) const {
  switch (op) {
  case Op::FAdd:
    return format.round(p + q);
  case Op::FSub:
    return format.round(p - q);
  case Op::FMul:
    return format.round(p * q);
  case Op::FDiv:
    return format.round(p / q);
  case Op::FRem:
    return std::fmod(p, q);
  case Op::FMod: {
    double rest = std::fmod(p, q);
    return rest != 0 && (rest < 0) != (q < 0) ? format.round(rest + q) : rest;
  }
  case Op::Fma:
    return fusedMultiplyAdd(p, q, r, format.type);
  case Op::FNeg:
    return -p;
  case Op::FAbs:
    return std::abs(p);
  case Op::CopySign:
    return std::copysign(p, q);
  case Op::MinNum:
  case Op::MaxNum:
    if (std::isnan(p) || std::isnan(q))
      return std::isnan(p) ? q : p;
    return extremum(p, q, op == Op::MinNum);
  case Op::Minimum:
  case Op::Maximum:
    return extremum(p, q, op == Op::Minimum);
  case Op::Floor:
    return std::floor(p);
  case Op::Ceil:
    return std::ceil(p);
  case Op::Round:
    return std::round(p);
  case Op::RoundEven:
    return std::nearbyint(p);
  case Op::RoundToZero:
    return std::trunc(p);
  case Op::Sqrt:
    return format.round(std::sqrt(p));
  case Op::FResize:
    if (auto rounding = static_cast<Rounding>(instruction.mode);
        rounding != Rounding::NearestEven)
      return toDouble(fromDouble(p, format.type, rounding), format.type);
    return format.round(p);
  default:
    return format.round(computeMathFunction(op, p, q));
  }
}

/// Whether SPIR-V or GLSL.std.450 leaves the result open.
bool FloatOperands::isOpenInSpirv(double result) const {
  auto isTie = [](double v) { return std::abs(v - std::trunc(v)) == 0.5; };
  switch (op) {
  case Op::Round:
    return isTie(x.low) || isTie(x.high);
  case Op::Pow:
    return x.low <= 0 || std::isnan(result);
  case Op::FRem:
  case Op::FMod:
  case Op::Minimum:
  case Op::Maximum:
  case Op::Sqrt:
    return std::isnan(result);
  default:
    return isMathFunction(op) && std::isnan(result);
  }
}

/// One of the results that are allowed then. A function outside its domain
/// stays undecided: the source's NaN is no promise of the math dialect.
Value FloatOperands::chosenInSpirv() const {
  if (choice == Choice::Open)
    return undecided();
  bool isFirst = choice == Choice::First;
  if (op == Op::Minimum || op == Op::Maximum)
    return std::isnan(x.middle) == isFirst ? b : a;
  if (op == Op::Round && x.isPoint())
    return Value::of(fromDouble(
        isFirst ? std::trunc(x.middle) : std::round(x.middle), format.type));
  if (op == Op::Pow && x.high < 0)
    return Value::inexact(format.quietNaN(), tiny);
  return undecided();
}

/// Whether the op has no pole or jump between the corners.
bool FloatOperands::cornersBound() const {
  switch (op) {
  case Op::FDiv:
    return y.isPoint() || !y.contains(0);
  case Op::Pow:
    return x.low > 0 || (y.isPoint() && x.high < 0);
  case Op::Atan2:
    return !x.contains(0);
  case Op::FRem:
  case Op::FMod:
    return false;
  case Op::Sin:
  case Op::Cos:
  case Op::Tan:
    // Over so short a stretch, a turning point stays within the op's own error.
    return x.high - x.low < std::sqrt(format.epsilon());
  default:
    return true;
  }
}

/// Whether an op that rounds had nothing to round.
bool FloatOperands::isExact(double result) const {
  if (x.low != x.high || y.low != y.high)
    return false;
  double addend = op == Op::FSub ? -y.middle : y.middle;
  if (op == Op::FAdd || op == Op::FSub)
    return result - x.middle == addend && result - addend == x.middle;
  if (op == Op::FMul)
    return std::fma(x.middle, y.middle, -result) == 0;
  return op == Op::FResize && result == x.middle;
}

/// Small integers give one result in any order. Other operands are allowed the
/// rounding errors of a few more operations at their own magnitude.
double FloatOperands::reassociationError(double result) const {
  double sum = std::abs(x.middle) + std::abs(y.middle) + std::abs(result);
  if (isExact(result) && x.middle == std::trunc(x.middle) &&
      y.middle == std::trunc(y.middle) && sum * format.epsilon() < 1.0 / 32)
    return 0;
  if (op == Op::FAdd || op == Op::FSub)
    return sum < format.largest() / 64 ? 8 * format.ulp(sum) : unbounded;
  // Another order may overflow or underflow on the way.
  for (double factor : {x.middle, y.middle, z.middle})
    if (factor != 0 && std::abs(std::ilogb(factor)) > format.maxExponent / 4)
      return unbounded;
  return 8 * format.ulp(std::abs(result) +
                        (op == Op::Fma ? std::abs(z.middle) : 0));
}

double FloatOperands::functionError(double result) const {
  auto at = [&](double p) {
    return mathFunctionError(op, p, y.middle, result, format, onDriver);
  };
  // An end of the interval may lie where Vulkan sets no bound.
  if (onDriver && !x.isPoint() && std::isinf(at(x.low) + at(x.high)))
    return unbounded;
  return at(x.middle) + 4 * format.smallestNormal();
}

double FloatOperands::ownError(double result) const {
  bool finite = std::isfinite(result) && allFinite();
  if (isMathFunction(op) && isPolynomial) {
    bool isSmoothAtZero = op == Op::Exp || op == Op::Tanh || op == Op::Erf;
    auto isModerate = [&](double v) {
      return (isSmoothAtZero || std::abs(v) > 0x1p-20) && std::abs(v) < 64;
    };
    return finite && isModerate(x.middle) && isModerate(y.middle)
               ? functionError(result) + 0x1p-9 * (1 + std::abs(result))
               : unbounded;
  }
  if (isMathFunction(op)) {
    if (!finite)
      return std::isnan(result) && !has(Approximate) ? 0 : unbounded;
    return functionError(result);
  }
  // What a driver makes on the way may be a denormal, and be flushed.
  auto orFlushed = [&](double error) {
    return onDriver && error > 0 ? error + format.smallestNormal() : error;
  };
  bool rounds = op <= Op::FDiv || op == Op::Fma;
  if (rounds && has(Reassociate))
    return finite ? orFlushed(reassociationError(result)) : unbounded;

  // A driver may compute a double's quotient or root as a float's.
  double ulp =
      format.ulp(result) * (onDriver && format.type.width == 64 ? 0x1p29 : 1);
  switch (op) {
  case Op::FAdd:
  case Op::FSub:
  case Op::FMul:
  case Op::FResize:
    if (!roundsFreely || isExact(result))
      return 0;
    return finite ? format.ulp(result) : unbounded;
  case Op::Fma: {
    // Both GLSL and MLIR's own expansion may round the product.
    double unfused = format.round(format.round(x.middle * y.middle) + z.middle);
    if (!roundsFreely && allPoints() && identical(unfused, result))
      return 0;
    if (!finite || !std::isfinite(unfused))
      return unbounded;
    return orFlushed(format.ulp(x.middle * y.middle) + format.ulp(result));
  }
  case Op::FDiv:
    if (!roundsFreely && !has(Reciprocal | Approximate))
      return 0;
    return finite && std::abs(std::ilogb(y.middle)) < format.maxExponent - 1
               ? 3 * ulp
               : unbounded;
  case Op::Sqrt:
    if (!roundsFreely && !has(Approximate))
      return 0;
    // As 1 / inversesqrt(x): 4.5 ULP, which may be twice the result's each.
    return finite ? (onDriver ? 10 : 6) * ulp : unbounded;
  case Op::FRem:
  case Op::FMod:
    if (onDriver)
      return unbounded;
    return has(Spirv) && result == 0 ? tiny : 0;
  case Op::CopySign:
    // A NaN that arithmetic made has either sign.
    return std::isnan(y.middle) && !b.isKnown() ? unbounded : 0;
  case Op::MinNum:
  case Op::MaxNum:
    if (format.isSignalling(a.bits) || format.isSignalling(b.bits))
      return unbounded;
    [[fallthrough]];
  case Op::Minimum:
  case Op::Maximum: {
    bool ordersZeros = op <= Op::Maximum && !has(Spirv);
    bool bothZeros = x.contains(0) && y.contains(0) &&
                     !(allPoints() && identical(x.middle, y.middle));
    return bothZeros && !ordersZeros ? tiny : 0;
  }
  default:
    return 0;
  }
}

Value FloatOperands::arithmetic() const {
  double result = compute(x.middle, y.middle, z.middle);
  double spread = 0;
  if (!allPoints()) {
    if (!cornersBound())
      return undecided();
    for (double p : {x.low, x.high})
      for (double q : {y.low, y.high})
        for (double r : {z.low, z.high}) {
          double corner = compute(p, q, r);
          if (identical(corner, result))
            continue;
          if (!std::isfinite(corner) || !std::isfinite(result))
            return undecided();
          spread = std::max({spread, std::abs(corner - result), tiny});
        }
    // These are the only ops whose extreme may lie between the corners.
    if (x.contains(0) && (op == Op::FAbs || op == Op::CopySign))
      spread = std::max(spread, std::abs(result));
  }
  if (breaksPromise(result))
    return spoiled(instruction, Cause::FastMath);
  if (has(Spirv) && isOpenInSpirv(result))
    return chosenInSpirv();

  double own = ownError(result);
  // The op's own error grows with the result, which may be larger at a corner.
  double error = spread + own;
  if (own > tiny && spread > tiny)
    error += std::max(own, 4 * format.ulp(std::abs(result) + spread));
  if (std::isinf(error))
    return undecided();
  if (std::isnan(result))
    return onDriver ? undecided() : Value::inexact(format.quietNaN(), tiny);
  if ((onDriver || error > 0) && std::abs(result) + error > format.largest())
    return undecided();
  if (onDriver && std::abs(result) - error < format.smallestNormal())
    error = std::max(error, std::abs(result));
  if (ignoresSignOfZero() && std::abs(result) == error)
    error += tiny;
  uint64_t bits = fromDouble(result, format.type);
  return error > 0 ? Value::inexact(bits, error) : Value::of(bits);
}

Value FloatOperands::test() const {
  if (op != Op::FCompare) {
    double limit = FloatFormat(instruction.from).smallestNormal();
    auto isNormal = [&](double v) {
      return std::isfinite(v) && std::abs(v) >= limit;
    };
    if (op == Op::IsNaN)
      return Value::of(std::isnan(x.middle));
    if (op == Op::IsInf)
      return Value::of(std::isinf(x.middle));
    if (op == Op::IsFinite)
      return Value::of(std::isfinite(x.middle));
    bool normal = isNormal(x.low);
    if (normal != isNormal(x.high) || (normal && x.contains(0)))
      return undecided();
    return Value::of(normal);
  }
  unsigned possible = Unordered;
  if (!std::isnan(x.middle) && !std::isnan(y.middle))
    possible = (x.low < y.high ? Less : 0) | (x.high > y.low ? Greater : 0) |
               (x.low <= y.high && y.low <= x.high ? Equal : 0);
  unsigned holding = possible & instruction.mode;
  return holding == 0 || holding == possible ? Value::of(holding != 0)
                                             : undecided();
}

Value FloatOperands::toInteger() const {
  double whole = std::trunc(x.low);
  if (!std::isnan(whole) && whole != std::trunc(x.high))
    return undecided();
  Type type = instruction.type;
  bool isSigned = op == Op::FToS;
  double limit = std::ldexp(1.0, type.width - isSigned);
  if (!(whole >= (isSigned ? -limit : 0) && whole < limit))
    return spoiled(instruction, Cause::OutOfRange);
  return Value::of(
      (isSigned ? static_cast<int64_t>(whole) : static_cast<uint64_t>(whole)) &
      type.mask());
}

Value FloatOperands::evaluate() const {
  if (breaksPromise(x.middle) || breaksPromise(y.middle) ||
      breaksPromise(z.middle))
    return spoiled(instruction, Cause::FastMath);
  if (onDriver && !allFinite() && !startsExtremum())
    return undecided();
  if (op >= Op::IsNaN && op <= Op::FCompare)
    return test();
  if (op == Op::FToS || op == Op::FToU)
    return toInteger();
  return arithmetic();
}

Value integerToFloat(const Instruction &instruction, uint64_t bits,
                     bool roundsFreely) {
  int64_t asSigned = instruction.from.signExtend(bits);
  bool negative = instruction.op == Op::SToF && asSigned < 0;
  uint64_t magnitude = negative ? -static_cast<uint64_t>(asSigned) : bits;
  uint64_t result = fromInteger(magnitude, negative, instruction.type);
  if (!roundsFreely || magnitude == 0)
    return Value::of(result);
  FloatFormat format(instruction.type);
  double number = toDouble(result, instruction.type);
  if (std::abs(number) >= format.largest())
    return Value::undecided(instruction.type, Cause::FloatFreedom);
  int digits = std::bit_width(magnitude) - std::countr_zero(magnitude);
  return digits <= format.fraction + 1
             ? Value::of(result)
             : Value::inexact(result, format.ulp(number));
}

} // namespace

Value evaluateFloat(const Instruction &instruction, const Value &a,
                    const Value &b, const Value &c, const RunOptions &options) {
  if (instruction.type.isSmallFloat() || instruction.from.isSmallFloat())
      [[unlikely]]
    return evaluateSmallFloat(instruction, a, b, c, options);
  bool fromInteger = instruction.op >= Op::SToF;
  const Value *culprit = &a;
  for (const Value *operand : {&b, &c})
    if (operand->state > culprit->state)
      culprit = operand;
  if (culprit->state > (fromInteger ? State::Known : State::Inexact))
    return tainted(0, instruction.type.mask(), *culprit);
  // A driver may turn a round trip through an integer into a truncation, which
  // keeps the sign of a zero.
  if (fromInteger && options.driverFloats && a.bits == 0)
    return Value::inexact(0, tiny);
  if (fromInteger)
    return integerToFloat(instruction, a.bits,
                          mayRoundOtherwise(instruction, options));
  return FloatOperands(instruction, a, b, c, options).evaluate();
}

} // namespace phifuzz::machine
