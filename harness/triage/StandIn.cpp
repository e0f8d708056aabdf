#include "harness/triage/StandIn.h"

namespace phifuzz {
namespace {

constexpr unsigned attemptsOfLinked = 5000;

bool needsBlame(const Finding &finding) {
  return !finding.inDriver &&
         llvm::is_contained(
             {Kind::WrongResult, Kind::InvalidIr, Kind::InvalidSpirv},
             finding.kind);
}

/// A summary holds the first wrong value, or the whole diagnostic.
bool haveSameSymptom(const Finding &a, const Finding &b) {
  return a.kind == b.kind && a.summary == b.summary;
}

/// As near as two toolchains can be compared, since one may hide the pattern.
bool areAlike(const Finding &a, const Finding &b) {
  return a.kind == b.kind && a.pass == b.pass;
}

/// Empty if the case cannot be examined.
std::vector<Finding> findingsOf(Sandbox &sandbox, const Case &testCase,
                                Effort effort) {
  return llvm::expectedToOptional(sandbox.examine(testCase, effort))
      .value_or(Outcome())
      .findings;
}

/// The finding as `sandbox` sees it.
std::optional<Finding> findAlike(Sandbox &sandbox, const Case &testCase,
                                 const Finding &finding) {
  for (Finding &own : findingsOf(sandbox, testCase, effortToShow(finding)))
    if (areAlike(own, finding))
      return std::move(own);
  return std::nullopt;
}

} // namespace

llvm::Expected<std::unique_ptr<StandIn>> StandIn::create(Sandbox &external) {
  auto linked = Sandbox::create({.timeout = external.timeout}, {"none"});
  if (!linked)
    return linked.takeError();
  return std::unique_ptr<StandIn>(new StandIn(external, std::move(*linked)));
}

llvm::Expected<Outcome> StandIn::examine(const Case &testCase, Effort effort) {
  Effort unblamed = effort;
  unblamed.blames = false;
  llvm::Expected<Outcome> outcome = external.examine(testCase, unblamed);
  if (!outcome || llvm::none_of(outcome->findings, needsBlame))
    return outcome;
  auto isSame = [&](llvm::ArrayRef<Finding> others) {
    return llvm::equal(outcome->findings, others, haveSameSymptom);
  };
  // Blame may reword a finding, or take its values from an earlier stage.
  std::vector<Finding> blamed = findingsOf(*linked, testCase, effort);
  if (!blamed.empty() &&
      (isSame(blamed) || isSame(findingsOf(*linked, testCase, unblamed)))) {
    outcome->findings = std::move(blamed);
    return outcome;
  }
  return external.examine(testCase, effort);
}

Report StandIn::triage(const Case &testCase, const Finding &finding,
                       unsigned attempts) {
  // Each look at a hang takes a time-out, and the linked MLIR has no driver.
  if (finding.kind == Kind::Hang || finding.inDriver)
    return phifuzz::triage(external, testCase, finding, attempts);
  if (std::optional<Finding> own = findAlike(*linked, testCase, finding)) {
    Report reduced = phifuzz::triage(*linked, testCase, *own, attemptsOfLinked);
    if (auto report = confirm(external, reduced.testCase, finding, areAlike))
      return *report;
  }
  return phifuzz::triage(
      external, testCase,
      findAlike(external, testCase, finding).value_or(finding), attempts);
}

} // namespace phifuzz
