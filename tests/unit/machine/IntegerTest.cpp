#include "oracles/machine/Scalar.h"

#include "llvm/ADT/APInt.h"

#include <gtest/gtest.h>

#include <random>

using llvm::APInt;
using namespace phifuzz::machine;

namespace {

/// A result as an op's definition gives it.
struct Expected {
  enum Kind { Bits, Poison, Undefined };
  Expected(Kind kind) : kind(kind) {}
  Expected(const APInt &value) : bits(value.getZExtValue()) {}
  Expected(bool truth) : bits(truth) {}

  Kind kind = Bits;
  uint64_t bits = 0;
};

using In = const APInt &;
using Checked = APInt (APInt::*)(In, bool &) const;

template <Checked Operation>
Expected unlessOverflow(In a, In b) {
  bool overflows = false;
  APInt result = (a.*Operation)(b, overflows);
  return overflows ? Expected(Expected::Poison) : result;
}

template <bool IsSigned, auto Divide>
Expected division(In a, In b) {
  if (b.isZero() || (IsSigned && a.isMinSignedValue() && b.isAllOnes()))
    return Expected::Undefined;
  return Divide(a, b);
}

template <auto Shift>
Expected shift(In a, In b) {
  return b.uge(a.getBitWidth()) ? Expected(Expected::Poison) : Shift(a, b);
}

Expected exactly(In result, bool isExact) {
  return isExact ? Expected(result) : Expected::Poison;
}

APInt floorOf(In a, In b) {
  return llvm::APIntOps::RoundingSDiv(a, b, APInt::Rounding::DOWN);
}

struct Row {
  Op op;
  Flags flags;
  Expected (*definition)(In, In);
};

#define DEFINED(expression)                                                    \
  [](In a, [[maybe_unused]] In b) -> Expected { return expression; }
#define COUNT(expression) DEFINED(APInt(a.getBitWidth(), expression))

const Row rows[] = {
    {Op::Add, 0, DEFINED(a + b)},
    {Op::Add, NoSignedWrap, unlessOverflow<&APInt::sadd_ov>},
    {Op::Add, NoUnsignedWrap, unlessOverflow<&APInt::uadd_ov>},
    {Op::Sub, 0, DEFINED(a - b)},
    {Op::Sub, NoSignedWrap, unlessOverflow<&APInt::ssub_ov>},
    {Op::Sub, NoUnsignedWrap, unlessOverflow<&APInt::usub_ov>},
    {Op::Mul, 0, DEFINED(a * b)},
    {Op::Mul, NoSignedWrap, unlessOverflow<&APInt::smul_ov>},
    {Op::Mul, NoUnsignedWrap, unlessOverflow<&APInt::umul_ov>},
    {Op::MulHighS, 0, DEFINED(llvm::APIntOps::mulhs(a, b))},
    {Op::MulHighU, 0, DEFINED(llvm::APIntOps::mulhu(a, b))},
    {Op::DivS, 0, division<true, DEFINED(a.sdiv(b))>},
    {Op::DivS, Exact,
     division<true, DEFINED(exactly(a.sdiv(b), a.srem(b) == 0))>},
    {Op::DivU, 0, division<false, DEFINED(a.udiv(b))>},
    {Op::DivU, Exact,
     division<false, DEFINED(exactly(a.udiv(b), a.urem(b) == 0))>},
    {Op::CeilDivS, 0,
     division<true, DEFINED(llvm::APIntOps::RoundingSDiv(
                        a, b, APInt::Rounding::UP))>},
    {Op::CeilDivU, 0,
     division<false, DEFINED(llvm::APIntOps::RoundingUDiv(
                         a, b, APInt::Rounding::UP))>},
    {Op::FloorDivS, 0, division<true, floorOf>},
    {Op::RemS, 0, division<true, DEFINED(a.srem(b))>},
    {Op::RemU, 0, division<false, DEFINED(a.urem(b))>},
    {Op::ModS, 0, division<true, DEFINED(a - floorOf(a, b) * b)>},
    {Op::And, 0, DEFINED(a & b)},
    {Op::Or, 0, DEFINED(a | b)},
    {Op::Xor, 0, DEFINED(a ^ b)},
    {Op::Shl, 0, shift<DEFINED(a.shl(b))>},
    {Op::Shl, NoSignedWrap,
     shift<DEFINED(exactly(a.shl(b), a.shl(b).ashr(b) == a))>},
    {Op::Shl, NoUnsignedWrap,
     shift<DEFINED(exactly(a.shl(b), a.shl(b).lshr(b) == a))>},
    {Op::ShrS, 0, shift<DEFINED(a.ashr(b))>},
    {Op::ShrS, Exact,
     shift<DEFINED(exactly(a.ashr(b), a.ashr(b).shl(b) == a))>},
    {Op::ShrU, 0, shift<DEFINED(a.lshr(b))>},
    {Op::ShrU, Exact,
     shift<DEFINED(exactly(a.lshr(b), a.lshr(b).shl(b) == a))>},
    {Op::MinS, 0, DEFINED(llvm::APIntOps::smin(a, b))},
    {Op::MinU, 0, DEFINED(llvm::APIntOps::umin(a, b))},
    {Op::MaxS, 0, DEFINED(llvm::APIntOps::smax(a, b))},
    {Op::MaxU, 0, DEFINED(llvm::APIntOps::umax(a, b))},
    {Op::Abs, 0, DEFINED(a.abs())},
    {Op::PopCount, 0, COUNT(a.popcount())},
    {Op::LeadingZeros, 0, COUNT(a.countl_zero())},
    {Op::TrailingZeros, 0, COUNT(a.countr_zero())},
    {Op::BitReverse, 0, DEFINED(a.reverseBits())},
    {Op::Eq, 0, DEFINED(a == b)},
    {Op::Ne, 0, DEFINED(a != b)},
    {Op::LtS, 0, DEFINED(a.slt(b))},
    {Op::LeS, 0, DEFINED(a.sle(b))},
    {Op::GtS, 0, DEFINED(a.sgt(b))},
    {Op::GeS, 0, DEFINED(a.sge(b))},
    {Op::LtU, 0, DEFINED(a.ult(b))},
    {Op::LeU, 0, DEFINED(a.ule(b))},
    {Op::GtU, 0, DEFINED(a.ugt(b))},
    {Op::GeU, 0, DEFINED(a.uge(b))},
};

Instruction instructionFor(Op op, Type type, Flags flags = 0) {
  return {.op = op,
          .flags = flags,
          .type = op >= Op::Eq && op <= Op::GeU ? Type::boolean() : type,
          .from = type};
}

/// All values of up to 8 bits, and the boundaries of wider types.
std::vector<uint64_t> valuesOf(Type type) {
  std::vector<uint64_t> values;
  if (type.width <= 8) {
    for (uint64_t i = 0; i <= type.mask(); ++i)
      values.push_back(i);
    return values;
  }
  for (uint64_t edge : {uint64_t(0), uint64_t(type.width), type.signBit(),
                        uint64_t(1) << type.width / 2, type.signBit() / 3})
    for (int64_t step = -3; step <= 3; ++step)
      values.push_back((edge + step) & type.mask());
  return values;
}

class IntegerOps : public testing::TestWithParam<unsigned> {};

TEST_P(IntegerOps, FollowTheirDefinitions) {
  Type type = Type::integer(GetParam());
  std::vector<uint64_t> values = valuesOf(type);
  for (const Row &row : rows)
    for (uint64_t a : values)
      for (uint64_t b : values) {
        Expected want =
            row.definition(APInt(type.width, a), APInt(type.width, b));
        Ending ending;
        Value have = evaluateInteger(instructionFor(row.op, type, row.flags),
                                     Value::of(a), Value::of(b), ending);
        bool agrees = ending.status == Ending::Undefined;
        if (want.kind != Expected::Undefined)
          agrees = ending.finished() && (want.kind == Expected::Poison
                                             ? have.state == State::Poison
                                             : have == Value::of(want.bits));
        ASSERT_TRUE(agrees)
            << "row " << &row - rows << " on " << a << ", " << b;
      }
}

INSTANTIATE_TEST_SUITE_P(Widths, IntegerOps,
                         testing::Values(1, 3, 8, 16, 32, 37, 64));

TEST(UnknownBits, WhatIsCalledKnownHoldsForEveryChoice) {
  Type type = Type::integer(4);
  std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed)
  auto partial = [&] {
    uint64_t bits = random() % 16, unknown = random() % 16;
    return tainted(bits, unknown & random(), Value::undefined(type));
  };
  for (const Row &row : rows)
    for (int trial = 0; trial < 200; ++trial) {
      Instruction instruction = instructionFor(row.op, type, row.flags);
      Value a = partial(), b = partial();
      Ending ending;
      Value result = evaluateInteger(instruction, a, b, ending);
      for (uint64_t choice = 0; choice < 256 && ending.finished(); ++choice) {
        Value chosen = evaluateInteger(
            instruction, Value::of(a.bits | (choice & a.unknown())),
            Value::of(b.bits | (choice >> 4 & b.unknown())), ending);
        uint64_t known = instruction.type.mask() & ~result.unknown();
        ASSERT_TRUE(ending.finished()) << "row " << &row - rows;
        ASSERT_EQ(((chosen.bits ^ result.bits) | chosen.unknown()) & known, 0U)
            << "row " << &row - rows;
      }
    }
}

constexpr Type i8 = Type::integer(8), i32 = Type::integer(32);

Value apply(const Instruction &instruction, Value a, Value b) {
  Ending ending;
  Value result = evaluateInteger(instruction, a, b, ending);
  EXPECT_TRUE(ending.finished());
  return result;
}

TEST(UnknownBits, MaskingClearsUndefinedBitsButNotPoison) {
  Instruction mask = instructionFor(Op::And, i32);
  EXPECT_EQ(apply(mask, Value::undefined(i32), Value::of(0xff00)).unknown(),
            0xff00U);
  EXPECT_EQ(apply(mask, Value::undefined(i32), Value::of(0)), Value::of(0));
  EXPECT_EQ(apply(mask, Value::poison(), Value::of(0)).state, State::Poison);
}

TEST(Select, IgnoresTheOtherArm) {
  EXPECT_EQ(evaluateSelect(i8, Value::of(1), Value::of(7), Value::poison()),
            Value::of(7));
  EXPECT_EQ(
      evaluateSelect(i8, Value::poison(), Value::of(7), Value::of(7)).state,
      State::Poison);
  EXPECT_EQ(evaluateSelect(i8, Value::undefined(Type::boolean()), Value::of(7),
                           Value::of(5))
                .unknown(),
            2U);
}

TEST(Resize, ExtendsAndChecksTruncation) {
  Instruction widen = {.op = Op::ResizeS, .type = i32, .from = i8};
  EXPECT_EQ(apply(widen, Value::of(0x80), Value::of(0x80)),
            Value::of(0xffffff80));
  Instruction cut = {
      .op = Op::ResizeU, .flags = NoSignedWrap, .type = i8, .from = i32};
  EXPECT_EQ(apply(cut, Value::of(0xffffff80), {}), Value::of(0x80));
  EXPECT_EQ(apply(cut, Value::of(0x80), {}).state, State::Poison);
  cut.flags = NoUnsignedWrap;
  EXPECT_EQ(apply(cut, Value::of(0x80), {}), Value::of(0x80));
  EXPECT_EQ(apply(cut, Value::of(0x100), {}).state, State::Poison);
}

TEST(Power, RoundsAReciprocalTowardZero) {
  Instruction power = instructionFor(Op::PowS, i8);
  EXPECT_EQ(apply(power, Value::of(3), Value::of(5)), Value::of(243));
  EXPECT_EQ(apply(power, Value::of(0), Value::of(0)), Value::of(1));
  EXPECT_EQ(apply(power, Value::of(2), Value::of(0xff)), Value::of(0));
  EXPECT_EQ(apply(power, Value::of(0xff), Value::of(0xfd)), Value::of(0xff));
}

TEST(SpirvOps, GiveUndefinedValues) {
  EXPECT_EQ(
      apply(instructionFor(Op::RemS, i8, Spirv), Value::of(0xf9), Value::of(2))
          .state,
      State::Undefined);
  EXPECT_EQ(
      apply(instructionFor(Op::Shl, i8, Spirv), Value::of(1), Value::of(8))
          .state,
      State::Undefined);
}

TEST(IndexWidths, OnlyWhatBothAgreeOnIsDecided) {
  auto both = [](Op op, uint64_t a, uint64_t b, Ending::Status status) {
    Ending ending;
    Value result =
        evaluateAtBothIndexWidths(instructionFor(op, {Type::Index, 64}),
                                  Value::of(a), Value::of(b), ending);
    EXPECT_EQ(ending.status, status);
    return result;
  };
  EXPECT_EQ(both(Op::Mul, 1 << 20, 1 << 20, Ending::Finished),
            Value::of(1ULL << 40));
  EXPECT_EQ(both(Op::ShrU, -8, 1, Ending::Finished).state, State::Undecided);
  EXPECT_EQ(both(Op::LtS, 1ULL << 31, 0, Ending::Finished).state,
            State::Undecided);
  both(Op::DivU, 1, 1ULL << 32, Ending::Undecided);
}

} // namespace
