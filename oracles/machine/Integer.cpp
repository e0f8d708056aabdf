#include "oracles/machine/Scalar.h"

#include "llvm/Support/MathExtras.h"

#include <cmath>

namespace phifuzz::machine {
namespace {

using Wide = __int128;
using WideUnsigned = unsigned __int128;

/// An instruction applied to known bits.
class KnownOperands {
public:
  KnownOperands(const Instruction &instruction, uint64_t a, uint64_t b)
      : instruction(instruction), from(instruction.from), a(a), b(b),
        signedA(from.signExtend(a)), signedB(from.signExtend(b)) {}

  /// Inlined, so that only the operands that an op reads are prepared.
  [[gnu::always_inline]] inline Value evaluate(Ending &ending) const;

private:
  bool has(Flags flags) const { return instruction.flags & flags; }
  Value wrap(uint64_t bits) const {
    return Value::of(bits & instruction.type.mask());
  }

  /// Wraps a result, given in full for both readings of the operands.
  Value checked(Wide asSigned, WideUnsigned asUnsigned) const {
    Value result = wrap(static_cast<uint64_t>(asUnsigned));
    if ((has(NoSignedWrap) &&
         instruction.type.signExtend(result.bits) != asSigned) ||
        (has(NoUnsignedWrap) && result.bits != asUnsigned))
      return spoiled(instruction, Cause::Overflow);
    return result;
  }

  Value exactly(uint64_t bits, bool losesNothing) const {
    if (has(Exact) && !losesNothing)
      return spoiled(instruction, Cause::Remainder);
    return wrap(bits);
  }

  Value shift() const {
    if (b >= from.width)
      return spoiled(instruction, Cause::WideShift);
    if (instruction.op == Op::Shl)
      return checked(signedA * (Wide(1) << b), WideUnsigned(a) << b);
    return exactly(instruction.op == Op::ShrS ? signedA >> b : a >> b,
                   (a >> b) << b == a);
  }

  Value divideUnsigned() const {
    if (instruction.op == Op::RemU)
      return wrap(a % b);
    if (instruction.op == Op::CeilDivU)
      return wrap(a / b + (a % b != 0));
    return exactly(a / b, a % b == 0);
  }

  Value divideSigned() const {
    int64_t quotient = signedA / signedB, remainder = signedA % signedB;
    bool roundedUp = remainder != 0 && (remainder < 0) != (signedB < 0);
    bool roundedDown = remainder != 0 && !roundedUp;
    switch (instruction.op) {
    case Op::DivS:
      return exactly(quotient, remainder == 0);
    case Op::CeilDivS:
      return wrap(quotient + roundedDown);
    case Op::FloorDivS:
      return wrap(quotient - roundedUp);
    default:
      if (has(Spirv) && (signedA < 0 || signedB < 0))
        return spoiled(instruction, Cause::OutOfRange);
      bool likeDivisor = instruction.op == Op::ModS && roundedUp;
      return wrap(likeDivisor ? remainder + signedB : remainder);
    }
  }

  /// A negative power is the reciprocal, rounded toward zero.
  Value power() const {
    if (signedB < 0 && signedA != 1 && signedA != -1)
      return wrap(0);
    uint64_t result = 1, square = a;
    for (uint64_t rest = b; rest != 0; rest >>= 1, square *= square)
      if (rest & 1)
        result *= square;
    return wrap(result);
  }

  const Instruction &instruction;
  Type from;
  uint64_t a, b;
  int64_t signedA, signedB;
};

Value undefinedBehaviour(Ending &ending, llvm::StringRef why) {
  ending = {Ending::Undefined, why};
  return Value::poison();
}

Value KnownOperands::evaluate(Ending &ending) const {
  switch (instruction.op) {
  case Op::Add:
    return checked(Wide(signedA) + signedB, WideUnsigned(a) + b);
  case Op::Sub:
    return checked(Wide(signedA) - signedB, WideUnsigned(a) - b);
  case Op::Mul:
    return checked(Wide(signedA) * signedB, WideUnsigned(a) * b);
  case Op::MulHighS:
    return wrap(Wide(signedA) * signedB >> from.width);
  case Op::MulHighU:
    return wrap(WideUnsigned(a) * b >> from.width);
  case Op::DivU:
  case Op::CeilDivU:
  case Op::RemU:
    return b == 0 ? undefinedBehaviour(ending, divisionByZero)
                  : divideUnsigned();
  case Op::DivS:
  case Op::CeilDivS:
  case Op::FloorDivS:
  case Op::RemS:
  case Op::ModS:
    if (signedB == 0)
      return undefinedBehaviour(ending, divisionByZero);
    if (signedB == -1 && (a & from.mask()) == from.signBit())
      return undefinedBehaviour(ending, "a signed division that overflows");
    return divideSigned();
  case Op::And:
    return wrap(a & b);
  case Op::Or:
    return wrap(a | b);
  case Op::Xor:
    return wrap(a ^ b);
  case Op::Shl:
  case Op::ShrS:
  case Op::ShrU:
    return shift();
  case Op::MinS:
    return wrap(std::min(signedA, signedB));
  case Op::MinU:
    return wrap(std::min(a, b));
  case Op::MaxS:
    return wrap(std::max(signedA, signedB));
  case Op::MaxU:
    return wrap(std::max(a, b));
  case Op::PowS:
    return a == 0 && signedB < 0 ? undefinedBehaviour(ending, divisionByZero)
                                 : power();
  case Op::Abs: {
    Wide magnitude = signedA < 0 ? -Wide(signedA) : signedA;
    return checked(magnitude, magnitude);
  }
  case Op::PopCount:
    return wrap(std::popcount(a));
  case Op::LeadingZeros:
    return wrap(from.width - std::bit_width(a));
  case Op::TrailingZeros:
    return wrap(a == 0 ? from.width : std::countr_zero(a));
  case Op::BitReverse:
    return wrap(llvm::reverseBits(a) >> (64 - from.width));
  case Op::Eq:
    return wrap(a == b);
  case Op::Ne:
    return wrap(a != b);
  case Op::LtS:
    return wrap(signedA < signedB);
  case Op::LeS:
    return wrap(signedA <= signedB);
  case Op::GtS:
    return wrap(signedA > signedB);
  case Op::GeS:
    return wrap(signedA >= signedB);
  case Op::LtU:
    return wrap(a < b);
  case Op::LeU:
    return wrap(a <= b);
  case Op::GtU:
    return wrap(a > b);
  case Op::GeU:
    return wrap(a >= b);
  case Op::ResizeS:
    return has(NoSignedWrap | NoUnsignedWrap) ? checked(signedA, a)
                                              : wrap(signedA);
  default:
    return checked(signedA, a);
  }
}

/// Whether some choice of the unknown bits gives `bits`.
bool mayBe(const Value &value, uint64_t bits) {
  return ((value.bits ^ bits) & ~value.unknown()) == 0;
}

/// A division is undefined as soon as its operands may make it so.
void checkDivision(const Instruction &instruction, const Value &a,
                   const Value &b, Ending &ending) {
  Op op = instruction.op;
  Type type = instruction.from;
  bool isSigned = op != Op::DivU && op != Op::CeilDivU && op != Op::RemU;
  if (mayBe(b, 0))
    ending = endingFor(b, b.isKnown() ? llvm::StringRef(divisionByZero)
                                      : "a division by poison or an undefined "
                                        "value");
  else if (isSigned && mayBe(b, type.mask()) && mayBe(a, type.signBit()))
    ending = endingFor(lessKnown(a, b), "a signed division that may overflow");
}

/// The bits of the result that depend on an operand's unknown bits.
uint64_t unknownBits(const Instruction &instruction, const Value &a,
                     const Value &b) {
  constexpr uint64_t all = ~uint64_t(0);
  if (instruction.flags & (NoSignedWrap | NoUnsignedWrap | Exact))
    return all;
  uint64_t inA = a.unknown() & instruction.from.mask(), inB = b.unknown();
  uint64_t either = inA | inB;
  switch (instruction.op) {
  case Op::And:
    return either & (a.bits | inA) & (b.bits | inB);
  case Op::Or:
    return either & ~(a.bits & ~inA) & ~(b.bits & ~inB);
  case Op::Xor:
    return either;
  case Op::Mul:
    if (a == Value::of(0) || b == Value::of(0))
      return 0;
    [[fallthrough]];
  case Op::Add:
  case Op::Sub:
    // A carry reaches every bit above the lowest unknown one.
    return either | -either;
  case Op::Eq:
  case Op::Ne:
    return (a.bits ^ b.bits) & ~either ? 0 : all;
  case Op::Shl:
  case Op::ShrS:
  case Op::ShrU:
    if (!b.isKnown())
      return all;
    [[fallthrough]];
  case Op::ResizeS:
  case Op::ResizeU: {
    // These only move bits, so they move the unknown ones alike.
    Ending unused;
    return KnownOperands(instruction, inA, b.bits).evaluate(unused).bits;
  }
  default:
    return all;
  }
}

[[gnu::noinline]] Value evaluateUnknown(const Instruction &instruction,
                                        const Value &a, const Value &b,
                                        Ending &ending) {
  const Value &culprit = lessKnown(a, b);
  uint64_t mask = instruction.type.mask();
  if (instruction.op >= Op::DivS && instruction.op <= Op::ModS) {
    checkDivision(instruction, a, b, ending);
    return tainted(0, mask, culprit);
  }
  if (culprit.state == State::Poison)
    return culprit;
  if (instruction.op == Op::PowS && culprit.state == State::Undecided &&
      mayBe(a, 0) && ((b.bits | b.unknown()) & instruction.from.signBit()))
    ending = endingFor(culprit, divisionByZero);
  Ending unused;
  Value sample = KnownOperands(instruction, a.bits, b.bits).evaluate(unused);
  if (sample.cause == Cause::WideShift && b.isKnown())
    return sample;
  return tainted(sample.bits, unknownBits(instruction, a, b) & mask, culprit);
}

/// The low half of an index.
Value narrowed(const Value &value) {
  if (value.state == State::Inexact)
    return value;
  return tainted(value.bits & UINT32_MAX, value.detail & UINT32_MAX, value);
}

bool isSmall(const Value &value) {
  return value.isKnown() && value.bits <= INT32_MAX;
}

/// Whether an op can tell the width from small operands and a small result.
bool seesWidth(Op op) {
  return op == Op::MulHighS || op == Op::MulHighU ||
         (op >= Op::Shl && op <= Op::ShrU) ||
         (op >= Op::PowS && op <= Op::BitReverse);
}

/// `wide` is the result with an index of 64 bits.
Value checkAtNarrowIndex(const Instruction &instruction, const Value &a,
                         const Value &b, const Value &wide, Ending &ending) {
  bool fromIndex = instruction.from.kind == Type::Index;
  bool toIndex = instruction.type.kind == Type::Index;
  Instruction narrow = instruction;
  if (fromIndex)
    narrow.from.width = 32;
  if (toIndex)
    narrow.type.width = 32;
  Value result = fromIndex
                     ? evaluateInteger(narrow, narrowed(a), narrowed(b), ending)
                     : evaluateInteger(narrow, a, b, ending);
  if (!ending.finished())
    ending = {Ending::Undecided, describe(Cause::IndexWidth)};
  if (wide.state == State::Poison ||
      result == (toIndex ? narrowed(wide) : wide))
    return wide;
  return Value::undecided(instruction.type, Cause::IndexWidth);
}

} // namespace

Value evaluateInteger(const Instruction &instruction, const Value &a,
                      const Value &b, Ending &ending) {
  if (a.isKnown() && b.isKnown()) [[likely]]
    return KnownOperands(instruction, a.bits, b.bits).evaluate(ending);
  return evaluateUnknown(instruction, a, b, ending);
}

Value evaluateAtBothIndexWidths(const Instruction &instruction, const Value &a,
                                const Value &b, Ending &ending) {
  Value wide = evaluateInteger(instruction, a, b, ending);
  bool isPlain =
      isSmall(a) && isSmall(b) && isSmall(wide) && !seesWidth(instruction.op);
  if (!isPlain && ending.finished())
    wide = checkAtNarrowIndex(instruction, a, b, wide, ending);
  return wide;
}

Value evaluateSelect(Type type, const Value &condition, const Value &ifTrue,
                     const Value &ifFalse) {
  if (condition.isKnown())
    return condition.bits ? ifTrue : ifFalse;
  const Value &arm = lessKnown(ifTrue, ifFalse);
  // An undecided condition may well pass over an arm that is poison.
  const Value &culprit = condition.state == State::Undefined
                             ? lessKnown(condition, arm)
                             : condition;
  uint64_t unknown =
      (ifTrue.bits ^ ifFalse.bits) | ifTrue.unknown() | ifFalse.unknown();
  return tainted(ifTrue.bits, unknown & type.mask(), culprit);
}

Value identityOf(Op op, Type type) {
  switch (op) {
  case Op::Mul:
    return Value::of(1);
  case Op::And:
  case Op::MinU:
    return Value::of(type.mask());
  case Op::MinS:
    return Value::of(type.signBit() - 1);
  case Op::MaxS:
    return Value::of(type.signBit());
  case Op::FMul:
    return Value::of(fromDouble(1, type));
  case Op::Minimum:
  case Op::MinNum:
    return Value::of(fromDouble(INFINITY, type));
  case Op::Maximum:
  case Op::MaxNum:
    return Value::of(fromDouble(-INFINITY, type));
  default:
    return Value::of(0);
  }
}

} // namespace phifuzz::machine
