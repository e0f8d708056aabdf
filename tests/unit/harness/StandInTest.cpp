#include "harness/triage/StandIn.h"

#include "core/CaseFormat.h"
#include "harness/triage/Identity.h"

#include <gtest/gtest.h>

namespace phifuzz {
namespace {

/// A loop that takes no trip is lowered wrongly by every release that lowers
/// it.
constexpr llvm::StringLiteral sharedBug = R"(
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv)
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%data: memref<4xi32>) kernel attributes {
        spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %first = arith.constant 0 : index
      %second = arith.constant 1 : index
      %zero = arith.constant 0 : i32
      %one = arith.constant 1 : i32
      %x = memref.load %data[%first] : memref<4xi32>
      %square = arith.muli %x, %x : i32
      memref.store %square, %data[%second] : memref<4xi32>
      %sum = scf.for %i = %one to %zero step %one iter_args(%a = %x) -> i32 : i32 {
        %b = arith.addi %a, %i : i32
        scf.yield %b : i32
      }
      memref.store %sum, %data[%first] : memref<4xi32>
      gpu.return
    }
  }
})";

/// Release 19 drops the inner remainder, and the linked MLIR does not.
constexpr llvm::StringLiteral oldBug = R"(
// phifuzz: pipeline = builtin.module(cse,canonicalize)
func.func @main(%x: i32) -> i32 {
  %three = spirv.Constant 3 : i32
  %twelve = spirv.Constant 12 : i32
  %inner = spirv.UMod %x, %three : i32
  %outer = spirv.UMod %inner, %twelve : i32
  return %outer : i32
})";

class StandingIn : public testing::Test {
protected:
  void start(llvm::StringRef release, llvm::StringRef text) {
    std::string tool = ("/usr/lib/llvm-" + release + "/bin/mlir-opt").str();
    external = llvm::cantFail(Sandbox::create({.mlirOpt = tool}, {"none"}));
    standIn = llvm::cantFail(StandIn::create(*external));
    testCase = llvm::cantFail(parseCase(text, "case.mlir"));
  }

  std::vector<Finding> findings() {
    return llvm::cantFail(standIn->examine(testCase, {})).findings;
  }

  std::unique_ptr<Sandbox> external;
  std::unique_ptr<StandIn> standIn;
  Case testCase;
};

TEST_F(StandingIn, ReducesASharedBugWithNoAttemptOfTheTool) {
  start("22", sharedBug);
  std::vector<Finding> found = findings();
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].pattern, "ForOpConversion");

  Report report = standIn->triage(testCase, found[0], /*attempts=*/0);
  EXPECT_EQ(report.testCase.program.find("muli"), std::string::npos);
  Outcome own =
      llvm::cantFail(external->examine(report.testCase, Effort::full()));
  ASSERT_EQ(own.findings.size(), 1U);
  EXPECT_EQ(identify(own.findings[0]), identify(report.finding));
}

TEST_F(StandingIn, LeavesABugOfTheToolAloneToIt) {
  start("19", oldBug);
  std::vector<Finding> found = findings();
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].pass, "canonicalize");
  Report report = standIn->triage(testCase, found[0], /*attempts=*/0);
  EXPECT_FALSE(report.finding.flaky);
  EXPECT_EQ(identify(report.finding), identify(found[0]));
}

} // namespace
} // namespace phifuzz
