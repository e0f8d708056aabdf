#include "fuzzers/support/CaseJudge.h"

#include "core/CaseFormat.h"
#include "harness/triage/Identity.h"

#include "llvm/Support/MathExtras.h"

namespace phifuzz::fuzzers {

/// Enough for a program of the usual size, within one input's time.
static constexpr unsigned reductionAttempts = 2000;

llvm::Error CaseJudge::prepare(Sandbox &sandbox, const Arguments &given) {
  arguments = given;
  auto precedents = Precedents::create(sandbox, given.knownFolders, {});
  if (!precedents)
    return precedents.takeError();
  assessor.emplace(sandbox, *precedents);
  return assessor->precedents->loadBugs();
}

llvm::Expected<Outcome> CaseJudge::examine(Sandbox &, const Case &testCase,
                                           Reach &reach) {
  return assessor->assess(testCase, {.roundTrips = true}, &reach);
}

std::optional<Report> CaseJudge::weigh(const Case &testCase,
                                       const Finding &finding) {
  // One that has turned out to be flaky or slow is looked at again, but ever
  // more rarely.
  if (finding.known || !llvm::isPowerOf2_64(++hits[finding.id]))
    return std::nullopt;
  // Without a pattern, only a small case tells what makes a good antidote.
  bool needsReduction =
      finding.kind == Kind::WrongResult && !hasNamedPattern(finding);
  Report report = triage(*assessor, testCase, finding,
                         {.attempts = needsReduction ? reductionAttempts : 0});
  return report.isOnlySlow ? std::nullopt : std::optional(report);
}

Judge::Exhibit CaseJudge::exhibit(const Report &report) const {
  std::string command = "phifuzz check " + arguments.replayOptions;
  if (report.finding.kind == Kind::Hang)
    command +=
        llvm::formatv("--timeout {0}ms ", arguments.toolchain.timeout.count());
  return {formatCase(report.testCase), ".mlir", command};
}

} // namespace phifuzz::fuzzers
