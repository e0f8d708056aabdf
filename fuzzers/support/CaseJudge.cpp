#include "fuzzers/support/CaseJudge.h"

#include "core/CaseFormat.h"
#include "harness/triage/Identity.h"

#include "llvm/Support/MathExtras.h"

namespace phifuzz::fuzzers {

/// Enough for a program of the usual size, within one input's time.
static constexpr unsigned reductionAttempts = 2000;

llvm::Error CaseJudge::prepare(Sandbox &, const Arguments &given) {
  arguments = given;
  return loadKnownBugs(given.knownFolders, given.toolchain, {"none"})
      .moveInto(known);
}

std::optional<Report> CaseJudge::weigh(Sandbox &sandbox, const Case &testCase,
                                       const Finding &finding) {
  std::string id = identify(finding);
  if (known.contains(id))
    return std::nullopt;
  // One that has turned out to be known or flaky may hide another bug, so it is
  // looked at again, but ever more rarely.
  if (!llvm::isPowerOf2_64(++hits[id]))
    return std::nullopt;
  // Only where blame stops short of the cause does the id need a reduction.
  Report report = triage(sandbox, testCase, finding,
                         isSettled(finding) ? 0 : reductionAttempts);
  if (known.contains(identify(report.finding)))
    return std::nullopt;
  return report;
}

Judge::Exhibit CaseJudge::exhibit(const Report &report) const {
  std::string command = "phifuzz check " + arguments.replayOptions;
  if (report.finding.kind == Kind::Hang)
    command +=
        llvm::formatv("--timeout {0}ms ", arguments.toolchain.timeout.count());
  return {formatCase(report.testCase), ".mlir", command};
}

} // namespace phifuzz::fuzzers
