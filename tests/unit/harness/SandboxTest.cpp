#include "harness/sandbox/Sandbox.h"

#include "core/Errors.h"
#include "harness/compile/Activity.h"
#include "harness/triage/Triage.h"

#include <gmock/gmock.h>

using namespace phifuzz;

namespace {

const Sandbox *tested = nullptr;

llvm::Expected<Outcome> examineWith(decltype(&examine) examiner) {
  std::unique_ptr<Sandbox> sandbox =
      llvm::cantFail(Sandbox::create({}, {"none"}));
  tested = sandbox.get();
  sandbox->examiner = examiner;
  return sandbox->examine({.program = "module {}"}, {.blames = false});
}

TEST(Sandbox, ItsOwnDeathIsNoFinding) {
  llvm::Expected<Outcome> outcome = examineWith(
      [](const Case &, Effort, Toolchain &,
         const Drivers &) -> llvm::Expected<Outcome> { std::abort(); });
  ASSERT_FALSE(static_cast<bool>(outcome));
  EXPECT_THAT(takeProblem(outcome.takeError()).message,
              testing::HasSubstr("phifuzz itself died"));
}

TEST(Sandbox, BlamesAPassThatDiesItselfOnAnotherHeap) {
  Outcome outcome = llvm::cantFail(
      examineWith([](const Case &, Effort, Toolchain &,
                     const Drivers &) -> llvm::Expected<Outcome> {
        InCompiler activity(tested->heapFilling == 0xaa ? "cse" : "");
        std::abort();
      }));
  ASSERT_EQ(outcome.findings.size(), 1U);
  EXPECT_EQ(outcome.findings[0].kind, Kind::Crash);
  EXPECT_EQ(outcome.findings[0].pass, "cse");
}

TEST(Triage, AHangThatIsACrashOnAnotherHeapIsFlaky) {
  std::unique_ptr<Sandbox> sandbox =
      llvm::cantFail(Sandbox::create({}, {"none"}));
  tested = sandbox.get();
  sandbox->examiner = [](const Case &testCase, Effort, Toolchain &,
                         const Drivers &) -> llvm::Expected<Outcome> {
    bool dies = tested->heapFilling && testCase.file == "wild.mlir";
    return Outcome{
        .findings = {{.kind = dies ? Kind::Crash : Kind::Hang, .pass = "cse"}}};
  };
  auto isFlaky = [&](const char *file) {
    Case testCase{.file = file,
                  .program = "module {}",
                  .pipeline = "builtin.module(cse)"};
    return triage(*sandbox, testCase, {.kind = Kind::Hang, .pass = "cse"}, 0)
        .finding.flaky;
  };
  EXPECT_TRUE(isFlaky("wild.mlir"));
  EXPECT_FALSE(isFlaky("endless.mlir"));
}

} // namespace
