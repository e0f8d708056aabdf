#include "oracles/machine/FloatFormat.h"
#include "oracles/machine/Scalar.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APSInt.h"

#include <gtest/gtest.h>

#include <cmath>

using llvm::APFloat;
using namespace phifuzz::machine;

namespace {

constexpr Type f16 = Type::floating(16), f32 = Type::floating(32),
               f64 = Type::floating(64), i32 = Type::integer(32);
constexpr auto nearest = APFloat::rmNearestTiesToEven;

APFloat toApFloat(uint64_t bits, Type type) {
  const llvm::fltSemantics *semantics = &APFloat::BFloat();
  if (type.kind == Type::Float)
    semantics = type == f16   ? &APFloat::IEEEhalf()
                : type == f32 ? &APFloat::IEEEsingle()
                              : &APFloat::IEEEdouble();
  return {*semantics, llvm::APInt(type.width, bits)};
}

std::vector<uint64_t> boundariesOf(Type type) {
  FloatFormat format(type);
  std::vector<uint64_t> values;
  for (double x : {0.0, 0.1, 0.5, 1.0, 1.5, 2.5, 3.0, 127.5, 128.0, 255.5,
                   1 + format.epsilon(), 1 / format.epsilon(), format.ulp(0),
                   format.smallestNormal(), format.largest(), double(INFINITY),
                   double(NAN)})
    for (double sign : {1.0, -1.0})
      values.push_back(fromDouble(sign * x, type));
  return values;
}

template <llvm::RoundingMode Mode>
APFloat rounded(APFloat a, const APFloat &) {
  a.roundToIntegral(Mode);
  return a;
}

using In = const APFloat &;
const std::pair<Op, APFloat (*)(APFloat, In)> exactOps[] = {
    {Op::FAdd, [](APFloat a, In b) { return a.add(b, nearest), a; }},
    {Op::FSub, [](APFloat a, In b) { return a.subtract(b, nearest), a; }},
    {Op::FMul, [](APFloat a, In b) { return a.multiply(b, nearest), a; }},
    {Op::FDiv, [](APFloat a, In b) { return a.divide(b, nearest), a; }},
    {Op::FRem, [](APFloat a, In b) { return a.mod(b), a; }},
    {Op::FNeg, [](APFloat a, In) { return a.changeSign(), a; }},
    {Op::FAbs, [](APFloat a, In) { return a.clearSign(), a; }},
    {Op::CopySign, [](APFloat a, In b) { return a.copySign(b), a; }},
    {Op::Minimum, [](APFloat a, In b) { return a = minimum(a, b); }},
    {Op::Maximum, [](APFloat a, In b) { return a = maximum(a, b); }},
    {Op::Floor, rounded<APFloat::rmTowardNegative>},
    {Op::Ceil, rounded<APFloat::rmTowardPositive>},
    {Op::Round, rounded<APFloat::rmNearestTiesToAway>},
    {Op::RoundEven, rounded<nearest>},
    {Op::RoundToZero, rounded<APFloat::rmTowardZero>},
};

class FloatOps : public testing::TestWithParam<Type> {};

TEST_P(FloatOps, BasicOpsAreExact) {
  Type type = GetParam();
  for (auto [op, definition] : exactOps)
    for (uint64_t a : boundariesOf(type))
      for (uint64_t b : boundariesOf(type)) {
        APFloat want = definition(toApFloat(a, type), toApFloat(b, type));
        Value have = evaluateFloat({.op = op, .type = type, .from = type},
                                   Value::of(a), Value::of(b), Value::of(a));
        ASSERT_TRUE(want.isNaN()
                        ? std::isnan(toDouble(have.bits, type))
                        : have ==
                              Value::of(want.bitcastToAPInt().getZExtValue()))
            << "op " << int(op) << " on " << std::hex << a << ", " << b;
      }
}

TEST_P(FloatOps, EveryPredicateHolds) {
  Type type = GetParam();
  // In the order of APFloat::cmpResult.
  constexpr Relation outcomes[] = {Less, Equal, Greater, Unordered};
  for (uint8_t relations = 0; relations < 16; ++relations)
    for (uint64_t a : boundariesOf(type))
      for (uint64_t b : boundariesOf(type))
        ASSERT_EQ(
            evaluateFloat({.op = Op::FCompare, .mode = relations, .from = type},
                          Value::of(a), Value::of(b), Value::of(a)),
            Value::of(
                0 !=
                (relations &
                 outcomes[toApFloat(a, type).compare(toApFloat(b, type))])));
}

TEST_P(FloatOps, ConversionToAnIntegerIsPoisonOutOfRange) {
  Type type = GetParam();
  for (Op op : {Op::FToS, Op::FToU})
    for (uint64_t a : boundariesOf(type)) {
      llvm::APSInt want(8, op == Op::FToU);
      bool isExact = false;
      bool fits =
          toApFloat(a, type).convertToInteger(want, APFloat::rmTowardZero,
                                              &isExact) != APFloat::opInvalidOp;
      Value x = Value::of(a);
      EXPECT_EQ(
          evaluateFloat({.op = op, .type = Type::integer(8), .from = type}, x,
                        x, x),
          fits ? Value::of(want.getZExtValue())
               : Value::poison(Cause::OutOfRange));
    }
}

INSTANTIATE_TEST_SUITE_P(Types, FloatOps,
                         testing::Values(f16, Type::bfloat(), f32, f64));

Value number(double x) { return Value::of(fromDouble(x, f32)); }

Value apply(Op op, Value a, std::optional<Value> b = {}, Flags flags = 0,
            const RunOptions &options = {}) {
  return evaluateFloat({.op = op,
                        .flags = flags,
                        .type = op == Op::FToS ? i32 : f32,
                        .from = f32},
                       a, b.value_or(a), a, options);
}

Value isLess(Value a, Value b) {
  return evaluateFloat({.op = Op::FCompare, .mode = Less, .from = f32}, a, b,
                       a);
}

bool covers(Value value, double x) {
  return value.state <= State::Inexact &&
         std::abs(toDouble(value.bits, f32) - x) <= value.error();
}

TEST(Floats, AWideIntegerIsRoundedOnce) {
  // Just above a tie, which a double on the way would turn into a tie.
  Value x = Value::of((1ULL << 60) + (1ULL << 36) + 1);
  EXPECT_EQ(
      evaluateFloat({.op = Op::UToF, .type = f32, .from = Type::integer(64)}, x,
                    x, x),
      number(0x1p60 + 0x1p37));
}

TEST(Floats, MaxNumSkipsANaNAndGivesEitherZero) {
  EXPECT_EQ(apply(Op::MaxNum, number(NAN), number(-2)), number(-2));
  Value zero = apply(Op::MaxNum, number(0.0), number(-0.0));
  EXPECT_EQ(zero.state, State::Inexact);
  EXPECT_EQ(apply(Op::FAdd, zero, number(1)), number(1));
  EXPECT_EQ(apply(Op::FDiv, number(1), zero).state, State::Undecided);
}

TEST(Floats, TheBitsOfAComputedNaNAreUndecided) {
  Value nan = apply(Op::FDiv, number(0), number(0));
  EXPECT_EQ(apply(Op::IsNaN, nan), Value::of(1));
  EXPECT_EQ(apply(Op::CopySign, number(1), nan).state, State::Undecided);
}

TEST(Floats, AComparisonWithinTheErrorIsUndecided) {
  Value one = apply(Op::Exp, number(0));
  EXPECT_TRUE(covers(one, 1 + 0x1p-22));
  EXPECT_FALSE(covers(one, 1.0001));
  EXPECT_EQ(isLess(one, number(1)).state, State::Undecided);
  EXPECT_EQ(isLess(one, number(1.001)), Value::of(1));
  EXPECT_EQ(apply(Op::FToS, one).state, State::Undecided);
  EXPECT_EQ(apply(Op::FToS, apply(Op::Exp, number(1))), Value::of(2));
}

TEST(Floats, ErrorsGrowThroughLaterOps) {
  Value sine = apply(Op::Sin, number(1));
  Value scaled = apply(Op::FMul, sine, number(1000));
  EXPECT_TRUE(covers(scaled, 1000 * (std::sin(1) + 0x1p-11)));
  EXPECT_FALSE(covers(scaled, 843));
}

TEST(FastMath, BrokenPromisesArePoison) {
  EXPECT_EQ(apply(Op::FAdd, number(NAN), number(1), NoNaNs).state,
            State::Poison);
  EXPECT_EQ(apply(Op::FMul, number(1e30), number(1e30), NoInfs).state,
            State::Poison);
}

TEST(FastMath, ReassociationCoversOtherOrders) {
  auto add = [](Value a, double b) {
    return apply(Op::FAdd, a, number(b), Reassociate);
  };
  Value sum = add(add(number(1e8), -1e8), 1);
  EXPECT_TRUE(covers(sum, 0) && covers(sum, 1));
  EXPECT_EQ(add(add(number(3), 4), 5), number(12));
}

TEST(FastMath, AContractedProductIsNotRounded) {
  Value x = number(1 + 0x1p-23);
  Value rest = apply(Op::FSub, apply(Op::FMul, x, x, Contract),
                     number(1 + 0x1p-22), Contract);
  EXPECT_TRUE(covers(rest, 0) && covers(rest, 0x1p-46));
}

TEST(SpirvFloats, WhatGlslLeavesOpenIsUndecided) {
  EXPECT_EQ(apply(Op::Maximum, number(NAN), number(1), Spirv).state,
            State::Undecided);
  EXPECT_EQ(apply(Op::Round, number(2.5), {}, Spirv).state, State::Undecided);
  EXPECT_EQ(apply(Op::Pow, number(-2), number(2), Spirv).state,
            State::Undecided);
  EXPECT_EQ(apply(Op::Round, number(2.25), {}, Spirv), number(2));
}

TEST(DriverFloats, AConvertedZeroHasEitherSign) {
  Value zero = Value::of(0);
  Instruction convert{.op = Op::SToF, .type = f32, .from = Type::integer(32)};
  EXPECT_TRUE(evaluateFloat(convert, zero, zero, zero, {}).isKnown());
  EXPECT_EQ(
      evaluateFloat(convert, zero, zero, zero, {.driverFloats = true}).state,
      State::Inexact);
}

TEST(DriverFloats, HaveVulkansFreedoms) {
  auto onDriver = [](Op op, double a, double b) {
    return apply(op, number(a), number(b), Spirv, {.driverFloats = true});
  };
  EXPECT_EQ(onDriver(Op::FAdd, 1, 2), number(3));
  EXPECT_TRUE(covers(onDriver(Op::FAdd, 1, -0x1p-30), 1 - 0x1p-24));
  EXPECT_TRUE(covers(onDriver(Op::FDiv, 6, 4), 1.5 + 2.5 * 0x1p-23));
  EXPECT_TRUE(covers(onDriver(Op::FMul, 0x1p-140, 0x1p100), 0));
  EXPECT_EQ(onDriver(Op::FAdd, INFINITY, 1).state, State::Undecided);
  EXPECT_EQ(onDriver(Op::Sin, 4, 4).state, State::Undecided);
}

TEST(Floats, AreSpelledSoThatTheyReadBack) {
  EXPECT_EQ(format(number(0.1), f32), "0.1");
  EXPECT_EQ(format(number(-0.0), f32), "-0.0");
  EXPECT_EQ(format(Value::of(0x7fc00000), f32), "nan");
  EXPECT_EQ(format(Value::of(0xffc00001), f32), "0xffc00001");
}

} // namespace
