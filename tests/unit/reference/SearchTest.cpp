// Which inputs are tried, and how far a run may go.

#include "tests/unit/reference/Refinement.h"

using testing::HasSubstr;

namespace phifuzz {
namespace {

const BaselineOptions thorough = {.isThorough = true};

class Search : public Refinement {
protected:
  /// `%r` is `%a`, unless `%p`, which `test` makes, holds.
  static std::string wrongIf(const std::string &test,
                             const std::string &wrong = "77") {
    return test + "\n%wrong = arith.constant " + wrong +
           " : !t\n%r = arith.select %p, %wrong, %a : !t";
  }
  std::string argument(unsigned number) {
    return last.status == Comparison::Differs
               ? last.inputs.args[number].values[0]
               : "no difference";
  }

  const std::string first = "%no = arith.constant false\n"
                            "%r = arith.select %no, %b, %a : !t";
};

TEST_F(Search, ACampaignPairsTheTwoZeros) {
  compareBodies("f32", "%r = arith.maximumf %a, %b : !t", R"(
    %p = arith.cmpf ugt, %a, %b : !t
    %m = arith.select %p, %a, %b : !t
    %n = arith.cmpf uno, %b, %b : !t
    %r = arith.select %n, %b, %m : !t)");
  EXPECT_EQ(last.symptom, Comparison::SignOfZero);
}

TEST_F(Search, ACampaignPairsDoublesThatAreOneFloat) {
  std::string choose = "\n%r = arith.select %p, %a, %b : !t";
  compareBodies("f64", "%p = arith.cmpf olt, %a, %b : !t" + choose, R"(
    %x = arith.truncf %a : !t to f32
    %y = arith.truncf %b : !t to f32
    %one = arith.constant 1.0 : f32
    %near = arith.cmpf oeq, %x, %one : f32
    %narrow = arith.cmpf olt, %x, %y : f32
    %wide = arith.cmpf olt, %a, %b : !t
    %p = arith.select %near, %narrow, %wide : i1)" + choose);
  EXPECT_EQ(argument(1), "1.0000000000000002");
}

TEST_F(Search, ACampaignMeetsASumThatOverflowsOnlyWhenRegrouped) {
  auto sum = [](const std::string &inner, const std::string &outer) {
    return "func.func @f(%a: i64, %b: i64, %c: i64) -> i64 {\n"
           "%s = arith.addi " +
           inner +
           " overflow<nsw> : i64\n"
           "%r = arith.addi %s, " +
           outer +
           " overflow<nsw> : i64\n"
           "return %r : i64\n}";
  };
  EXPECT_THAT(compare(sum("%a, %b", "%c"), sum("%b, %c", "%a")),
              HasSubstr("poison"));
  EXPECT_THAT(compare(sum("%b, %c", "%a"), sum("%a, %b", "%c")),
              HasSubstr("poison"));
}

TEST_F(Search, ASmallDomainIsGoneThroughWhole) {
  EXPECT_EQ(compareBodies("i8", first, first, thorough), "agrees");
  EXPECT_EQ(last.agreements, 65536U);
}

TEST_F(Search, EveryPairOfBoundariesIsTried) {
  // With no comparison, there is nothing to steer by.
  auto bitsOf = [](const std::string &name, const std::string &bits) {
    return "%i" + name + " = arith.bitcast %" + name + " : !t to i32\n%k" +
           name + " = arith.constant " + bits + " : i32\n%x" + name +
           " = arith.xori %i" + name + ", %k" + name + " : i32\n";
  };
  compareBodies("f32", first,
                wrongIf(bitsOf("a", "0x3effffff") + bitsOf("b", "0x80000001") +
                            R"(%x = arith.ori %xa, %xb : i32
    %zeros = math.ctlz %x : i32
    %five = arith.constant 5 : i32
    %all = arith.shrui %zeros, %five : i32
    %p = arith.trunci %all : i32 to i1)",
                        "7.0"),
                thorough);
  EXPECT_EQ(argument(0), "0.49999997");
}

TEST_F(Search, AComparisonOfTheCompiledProgramIsSteered) {
  auto equalAfter = [&](const std::string &op, const std::string &operand,
                        const std::string &goal) {
    compareBodies("i32", first,
                  wrongIf("%m = arith.constant " + operand +
                          " : !t\n%k = arith.constant " + goal +
                          " : !t\n%x = arith." + op +
                          " %b, %m : !t\n%p = arith.cmpi eq, %x, %k : !t"),
                  thorough);
    return argument(1);
  };
  EXPECT_EQ(equalAfter("addi", "1000", "987654321"), "987653321");
  EXPECT_EQ(equalAfter("xori", "0x5a5a5a5a", "0x12345678"), "1215171618");
  EXPECT_EQ(equalAfter("muli", "3", "1000000"), "-1431322432");
  EXPECT_THAT(equalAfter("divsi", "1000", "54321"), HasSubstr("5432"));
}

TEST_F(Search, NestedComparisonsOfTheSourceAreSteered) {
  auto program = [](const std::string &inside) {
    return R"(%k = arith.constant 40000.0 : !t
      %l = arith.constant 123456.0 : !t
      %r = scf.execute_region -> !t {
        %x = arith.addf %a, %k : !t
        %p = arith.cmpf oeq, %x, %l : !t
        cf.cond_br %p, ^inner, ^out
      ^inner:
        %y = arith.subf %b, %a : !t
        %q = arith.cmpf oeq, %y, %k : !t
        %s = arith.select %q, )" +
           inside + R"(, %a : !t
        scf.yield %s : !t
      ^out:
        scf.yield %a : !t
      })";
  };
  EXPECT_EQ(compareBodies("f64", program("%k"), first), "agrees");
  compareBodies("f64", program("%k"), first, thorough);
  EXPECT_EQ(argument(0), "83456.0");
  EXPECT_EQ(argument(1), "123456.0");
}

TEST_F(Search, ALimitIsNamedWithTheOptionThatRaisesIt) {
  std::string slow = R"(func.func @f() {
    %0 = index.constant 0
    %1 = index.constant 1
    %n = index.constant 1000
    scf.for %i = %0 to %n step %1 {}
    %m = memref.alloc() : memref<9000000xi8>
    return
  })";
  EXPECT_EQ(
      compare(slow, slow, {.fuel = 500}),
      "unknown: out of fuel: the limit is 500 steps, and --fuel raises it");
  EXPECT_EQ(last.obstacle.kind, Obstacle::Limit);
  EXPECT_EQ(compare(slow, slow), "unknown: out of memory: the limit is 8 MiB, "
                                 "and --memory raises it");
  EXPECT_EQ(compare(slow, slow, {.memoryBytes = 9 << 20}), "agrees");
}

TEST_F(Search, AThoroughBaselineChecksAMatmulOf64) {
  auto product = [](const std::string &operands) {
    return "!m = memref<64x64xf32>\nfunc.func @f(%a: !m, %b: !m, %c: !m) {\n"
           "linalg.matmul ins(" +
           operands + " : !m, !m) outs(%c : !m)\nreturn\n}";
  };
  EXPECT_THAT(compare(product("%a, %b"), product("%b, %a"), thorough),
              HasSubstr("arg2[0] is"));
}

} // namespace
} // namespace phifuzz
