// What a compiled program must keep besides its numbers, and what it may not
// leave open.

#include "tests/unit/reference/Refinement.h"

using testing::HasSubstr;

namespace phifuzz {
namespace {

using Observable = Refinement;

TEST_F(Observable, AChoiceThatCanGoWrongDiffers) {
  std::string exact = "%r = arith.maximumf %a, %b fastmath<nsz> : !t";
  EXPECT_THAT(compareBodies("f32", exact, "%r = spirv.GL.FMax %a, %b : !t"),
              HasSubstr("where the source yields nan, by a choice"));
  EXPECT_EQ(last.symptom, Comparison::UndecidedValue);
  EXPECT_EQ(compareBodies("f32", exact, R"(
    %m = spirv.GL.FMax %a, %b : !t
    %p = spirv.Unordered %a, %b : !t
    %n = spirv.FAdd %a, %b : !t
    %r = spirv.Select %p, %n, %m : i1, !t)"),
            "agrees");
  compareBodies("f32", "%r = math.round %a : !t",
                "%r = spirv.GL.Round %a : !t");
  EXPECT_EQ(last.symptom, Comparison::UndecidedValue);
}

std::string rootOfMinusOne(const std::string &op,
                           const std::string &more = "") {
  return "// phifuzz: arg0 = -1.0\n" + more +
         "func.func @f(%a: f32) -> f32 {\n%r = " + op +
         " %a : f32\nreturn %r : f32\n}\nfunc.func @g(%a: f32) -> f32 { return "
         "%a : f32 }";
}

TEST_F(Observable, AnUndecidedOutputIsNoAgreement) {
  compare(rootOfMinusOne("math.sqrt"), rootOfMinusOne("spirv.GL.Sqrt"));
  EXPECT_EQ(last.status, Comparison::Unknown);
  EXPECT_EQ(last.obstacle.kind, Obstacle::Undecided);
}

TEST_F(Observable, NorIsAnExpectationThatTheSourceLeavesOpen) {
  std::string open =
      rootOfMinusOne("spirv.GL.Sqrt", "// phifuzz: result0 = 5.0\n");
  EXPECT_EQ(compare(open, open),
            "unknown: the case expects a value that the source leaves open");
}

TEST_F(Observable, AFailingAssertionMustStay) {
  std::string test = "%p = arith.cmpi ne, %a, %b : !t\n";
  std::string check = test + "cf.assert %p, \"equal\"\n";
  std::string rest = "%d = arith.subi %a, %b : !t\n";
  std::string add = rest + "%r = arith.addi %a, %d : !t";
  std::string divide = rest + "%r = arith.divui %a, %d : !t";
  EXPECT_EQ(compareBodies("i32", check + add, check + add), "agrees");
  EXPECT_EQ(last.agreements, 32U);
  for (const std::string &body : {add, divide}) {
    compareBodies("i32", check + body, body);
    EXPECT_EQ(last.symptom, Comparison::LostEffect);
  }
  compareBodies("i32", add, check + add);
  EXPECT_EQ(last.symptom, Comparison::WrongEffect);
  std::string always =
      "%p = arith.constant false\ncf.assert %p, \"no\"\n" + add;
  EXPECT_EQ(compareBodies("i32", always, always),
            "unknown: an assertion of the source fails");
}

TEST_F(Observable, AnInputThatReachesUndefinedBehaviourStillDoesNotCount) {
  std::string equal = "%p = arith.cmpi eq, %a, %b : !t\n";
  std::string second = equal + "%r = arith.select %p, %a, %b : !t";
  std::string wrong = equal + "%k = arith.constant 9 : !t\n"
                              "%r = arith.select %p, %k, %b : !t";
  EXPECT_NE(compareBodies("i8", second, wrong), "agrees");
  EXPECT_EQ(compareBodies(
                "i8",
                "%d = arith.subi %a, %b : !t\n%q = arith.divui %a, %d : !t\n" +
                    second,
                wrong),
            "agrees");
  EXPECT_EQ(
      compareBodies("i8",
                    second +
                        "\nscf.if %p { scf.execute_region { ub.unreachable } }",
                    wrong),
      "agrees");
}

/// `%i` is the id of one of four invocations, and `%j` that of its neighbour.
std::string kernel(const std::string &body) {
  return R"(gpu.module @m {
    gpu.func @k() kernel attributes {known_block_size = array<i32: 4, 1, 1>} {
      %i = gpu.thread_id x
      %1 = index.constant 1
      %j = index.xor %i, %1
      )" +
         body + "\ngpu.return\n}\n}";
}

TEST_F(Observable, PrintedOutputMustStayInAnyOrderOfInvocations) {
  auto print = [](const std::string &value,
                  const std::string &format = "%d\\n") {
    return kernel("gpu.printf \"" + format + "\", " + value + " : index");
  };
  EXPECT_EQ(compare(print("%i"), print("%j")), "agrees");
  EXPECT_THAT(compare(print("%i"), kernel("")), HasSubstr("gpu.printf"));
  EXPECT_EQ(last.symptom, Comparison::LostEffect);
  compare(print("%i"), print("%1"));
  EXPECT_EQ(last.symptom, Comparison::WrongNumber);
  compare(print("%i"), print("%i", "%x"));
  EXPECT_EQ(last.symptom, Comparison::WrongEffect);
}

std::string remainder(const std::string &body, const std::string &capability) {
  return "// phifuzz: arg0 = -7\n// phifuzz: arg1 = 2\n"
         "module attributes {spirv.target_env = #spirv.target_env<"
         "#spirv.vce<v1.3, [" +
         capability +
         "], []>, #spirv.resource_limits<>>} {\n"
         "func.func @f(%a: i32, %b: i32) -> i32 {\n%r = " +
         body + " : i32\nreturn %r : i32\n}\n}";
}

TEST_F(Observable, OnlyALoweringForVulkanMustAvoidNegativeRemainders) {
  auto turn = [&](const std::string &from, const std::string &to,
                  const std::string &capability = "Shader") {
    return compare(remainder(from, capability), remainder(to, capability));
  };
  std::string arith = "arith.remsi %a, %b", spirv = "spirv.SRem %a, %b";
  EXPECT_EQ(turn(arith, spirv),
            "result0 is undefined where the source yields -1");
  EXPECT_EQ(turn(arith, spirv, "Kernel"), "agrees");
  EXPECT_EQ(turn(spirv, spirv), "agrees");
  EXPECT_EQ(turn(spirv, "spirv.Constant -1"), "agrees");
  EXPECT_EQ(turn(spirv, "spirv.Constant 1"),
            "result0 is 1 where the source yields -1");
}

} // namespace
} // namespace phifuzz
