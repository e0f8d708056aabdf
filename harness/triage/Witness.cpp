#include "harness/triage/Witness.h"

#include "harness/triage/Identity.h"

namespace phifuzz {

bool Witness::isSame(const Finding &candidate) const {
  if (candidate.flaky || candidate.known != finding.known)
    return false;
  if (candidate.id == finding.id)
    return true;
  if (finding.known || !failAlike(finding, candidate))
    return false;
  // Only reduction tells what a driver gets wrong, and only a guarded heap what
  // is behind a chancy failure.
  return finding.pass == stage::unknown ||
         (candidate.pass == finding.pass &&
          (mayMove || finding.inDriver ||
           (candidate.onGuardedHeap && !finding.onGuardedHeap)));
}

Effort Witness::leastEffort() const {
  Effort effort = effortToShow(finding);
  effort.needsDevice = needsDevice;
  effort.isImpatient = isImpatient;
  effort.isThorough = isThorough;
  effort.looksPastKnown = mayBeHidden;
  return effort;
}

bool Witness::shows(const Case &testCase, Effort effort) {
  if (needsFreshProcess)
    assessor.sandbox.rest();
  auto start = std::chrono::steady_clock::now();
  outcome = llvm::expectedToOptional(assessor.assess(testCase, effort))
                .value_or(Outcome());
  duration = std::chrono::ceil<std::chrono::milliseconds>(
      std::chrono::steady_clock::now() - start);
  auto same = llvm::find_if(outcome.findings,
                            [&](const Finding &some) { return isSame(some); });
  if (same == outcome.findings.end() ||
      (mustRunBinary && !outcome.executed.spirv))
    return false;
  finding = *same;
  return true;
}

bool Witness::shows(const Case &testCase) {
  return shows(testCase, leastEffort());
}

bool Witness::showsPlace(const Case &testCase) {
  outcome = llvm::expectedToOptional(
                assessor.sandbox.examine(testCase, leastEffort()))
                .value_or(Outcome());
  return (!mustRunBinary || outcome.executed.spirv) &&
         llvm::any_of(outcome.findings, [&](const Finding &candidate) {
           return identify(candidate) == identify(finding) &&
                  candidate.symptom == finding.symptom && !candidate.flaky;
         });
}

} // namespace phifuzz
