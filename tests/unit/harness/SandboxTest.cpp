#include "harness/examine/Sandbox.h"

#include "core/Errors.h"
#include "harness/compile/Activity.h"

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

} // namespace
