#include "oracles/invariants/Acc.h"

#include "tests/unit/invariants/InvariantFixture.h"

namespace phifuzz {
namespace {

using std::string;

string function(const string &body) {
  return R"(func.func @f(%a: memref<i32>, %b: memref<i32>, %p: i1, %n: i32,
                         %m: memref<i1>) {
    %true = arith.constant true
    %false = arith.constant false
    %loaded = memref.load %m[] : memref<i1>
    %A = acc.copyin varPtr(%a : memref<i32>) -> memref<i32>
    %B = acc.copyin varPtr(%b : memref<i32>) -> memref<i32>
    %U = acc.use_device varPtr(%a : memref<i32>) -> memref<i32>
    )" + body +
         "\nreturn }";
}

string enter(const string &data, const string &clauses = "") {
  return "acc.enter_data " + clauses + " dataOperands(" + data +
         " : memref<i32>)\n";
}

string hostData(const string &clauses, const string &body) {
  return "acc.host_data " + clauses + " dataOperands(%U : memref<i32>) {\n" +
         body + "acc.terminator }\n";
}

string update(const string &clauses, const string &yielded) {
  return "acc.atomic.update " + clauses +
         " %a : memref<i32> { ^bb0(%old: i32): acc.yield " + yielded +
         " : i32 }\n";
}

class AccTest : public InvariantFixture {
protected:
  string judge(const string &source, const string &result,
               llvm::StringRef pipeline = "canonicalize") {
    return InvariantFixture::judge(accActionsInvariant(), pipeline,
                                   function(source), function(result));
  }
};

TEST_F(AccTest, AppliesOnlyToCanonicalization) {
  EXPECT_EQ(judge(enter("%A"), "", "func.func(acc-specialize-for-device)"),
            "does not apply");
  EXPECT_EQ(judge(enter("%A"), enter("%A"), "cse,canonicalize"), "holds");
}

TEST_F(AccTest, FindsLostAddedAndChangedActions) {
  EXPECT_EQ(judge(enter("%A"), ""),
            "the result does nothing where the source does acc.enter_data");
  EXPECT_EQ(judge("", "acc.wait"),
            "the result does acc.wait where the source does nothing");
  string changed = "acc.enter_data acts otherwise than in the source";
  EXPECT_EQ(judge(enter("%A") + enter("%B"), enter("%B") + enter("%A")),
            changed);
  EXPECT_EQ(judge(enter("%A", "async(%n : i32)"), enter("%A")), changed);
}

TEST_F(AccTest, KnowsWhatAConstantConditionMeans) {
  EXPECT_EQ(judge(enter("%A", "if(%true)"), enter("%A")), "holds");
  EXPECT_EQ(judge(enter("%A", "if(%false)"), ""), "holds");
  EXPECT_NE(judge(enter("%A", "if(%true)"), ""), "holds");
  EXPECT_NE(judge(enter("%A", "if(%false)"), enter("%A")), "holds");
  EXPECT_NE(judge(enter("%A", "if(%p)"), enter("%A")), "holds");
}

TEST_F(AccTest, TheBodyOfHostDataRunsUnderAFalseCondition) {
  string source = hostData("if(%false)", enter("%A"));
  EXPECT_EQ(judge(source, enter("%A")), "holds");
  EXPECT_NE(judge(source, ""), "holds");
}

TEST_F(AccTest, AConstantConditionGoesUnlessPatternsAreOff) {
  string kept = enter("%A", "if(%false)");
  EXPECT_EQ(judge(kept, kept),
            "acc.enter_data still has a constant false if clause");
  EXPECT_EQ(judge(kept, kept, "canonicalize{max-num-rewrites=1}"), "holds");
  EXPECT_EQ(judge(kept, kept, "cse"), "holds");
}

TEST_F(AccTest, FollowsControlFlow) {
  auto ifElse = [](const string &condition, const string &first,
                   const string &second) {
    return "scf.if " + condition + " {" + first + "} else {" + second + "}\n";
  };
  string negated = "%q = arith.xori %p, %true : i1\n" +
                   ifElse("%q", enter("%A"), enter("%B"));
  EXPECT_EQ(judge(negated, ifElse("%p", enter("%B"), enter("%A"))), "holds");
  EXPECT_NE(judge(negated, ifElse("%p", enter("%A"), enter("%B"))), "holds");
  string loop = "%one = arith.constant 1 : i32\n"
                "scf.for %i = %one to %n step %one : i32 {" +
                enter("%A") + "}";
  EXPECT_EQ(judge(loop, loop), "holds");
  EXPECT_NE(judge(loop, enter("%A")), "holds");
}

TEST_F(AccTest, JudgesOnlyWhatSurroundsAnUnknownCondition) {
  string source = enter("%A") + enter("%A", "if(%loaded)") + enter("%B");
  EXPECT_EQ(judge(source, enter("%A") + enter("%B")), "holds");
  EXPECT_NE(judge(source, enter("%A") + enter("%A")), "holds");
  EXPECT_NE(judge(source, enter("%B") + enter("%B")), "holds");
}

TEST_F(AccTest, AnAtomicUpdateMayFoldButKeepsItsCondition) {
  string write = " %a = %n : memref<i32>, i32";
  EXPECT_EQ(judge(update("", "%old"), ""), "holds");
  EXPECT_EQ(judge(update("if(%p)", "%n"), "acc.atomic.write if(%p)" + write),
            "holds");
  EXPECT_NE(judge(update("if(%p)", "%n"), "acc.atomic.write" + write), "holds");
}

TEST_F(AccTest, AnEmptyKernelEnvironmentLeavesItsWait) {
  string source = "acc.kernel_environment wait({%n : i32}) { ^bb0: }";
  EXPECT_EQ(judge(source, "acc.wait(%n : i32)"), "holds");
  EXPECT_NE(judge(source, ""), "holds");
}

} // namespace
} // namespace phifuzz
