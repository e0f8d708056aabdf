#include "harness/triage/Assessor.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace std::chrono_literals;

namespace phifuzz {
namespace {

/// How many known bugs in a row a case is taken past.
constexpr unsigned maxDepth = 4;

/// A pass that ends within this time is slow, and no finding.
std::chrono::milliseconds patienceFor(std::chrono::milliseconds timeout) {
  return 3 * timeout + 10s;
}

bool needsBlame(const Finding &finding) {
  return !finding.inDriver &&
         llvm::is_contained(
             {Kind::WrongResult, Kind::InvalidIr, Kind::InvalidSpirv},
             finding.kind);
}

/// A summary holds the first wrong value, or the whole diagnostic.
bool haveSameSummary(const Finding &a, const Finding &b) {
  return a.kind == b.kind && a.summary == b.summary;
}

bool isNewHang(const Finding &finding) {
  return finding.kind == Kind::Hang && !finding.inDriver && !finding.known;
}

} // namespace

Assessor::Assessor(Sandbox &sandbox)
    : Assessor(sandbox, llvm::cantFail(Precedents::create(sandbox, {}, {}))) {}

/// Blame takes an external tool several processes. If stock MLIR goes wrong in
/// the very same way, a campaign takes that one's blame.
llvm::Expected<Outcome> Assessor::examine(const Case &testCase, Effort effort,
                                          Reach *reach) {
  if (sandbox.toolchain().traits.runsInProcess || effort.isThorough ||
      effort.everyStage)
    return sandbox.examine(testCase, effort, reach);
  Effort unblamed = effort;
  unblamed.blames = false;
  llvm::Expected<Outcome> outcome = sandbox.examine(testCase, unblamed);
  if (!outcome || llvm::none_of(outcome->findings, needsBlame))
    return outcome;
  auto findingsOfStock = [&](Effort some) {
    return llvm::expectedToOptional(precedents->stock().examine(testCase, some))
        .value_or(Outcome())
        .findings;
  };
  auto isSame = [&](llvm::ArrayRef<Finding> others) {
    return llvm::equal(outcome->findings, others, haveSameSummary);
  };
  // Blame may reword a finding, or take its values from an earlier stage.
  std::vector<Finding> blamed = findingsOfStock(effort);
  if (blamed.empty() || !(isSame(blamed) || isSame(findingsOfStock(unblamed))))
    return sandbox.examine(testCase, effort);
  outcome->findings = std::move(blamed);
  return outcome;
}

/// An antidote may excuse the one input that a case gives. Then others are
/// tried.
std::vector<Finding> Assessor::findingsBeyond(Case &treated, Effort effort) {
  auto look = [&] {
    return llvm::expectedToOptional(examine(treated, effort, nullptr))
        .value_or(Outcome());
  };
  Outcome outcome = look();
  if (outcome.verdict != Verdict::Inconclusive || outcome.executed.reference ||
      treated.treatment.guardedProgram.empty() || treated.inputs.args.empty())
    return outcome.findings;
  treated.inputs.args.clear();
  return look().findings;
}

std::vector<Finding> Assessor::decideAll(Case testCase,
                                         std::vector<Finding> findings,
                                         Effort effort) {
  std::vector<Finding> decided;
  Antidotes given;
  for (unsigned depth = 0; !findings.empty(); ++depth) {
    std::optional<Case> beyond;
    for (Finding &finding : findings) {
      Trial trial(sandbox, *precedents, testCase, finding, given);
      trial.decide(/*explains=*/effort.isThorough);
      if (llvm::is_contained(
              llvm::map_range(decided, std::mem_fn(&Finding::id)), finding.id))
        continue;
      if (depth > 0) {
        Case &own = hidden[finding.id] =
            trial.excerpt().continued(trial.excerpt().part);
        own.inputs = trial.excerpt().part.inputs;
        own.treatment = {};
        own.allowUnregistered = testCase.allowUnregistered;
      }
      decided.push_back(finding);
      if (!beyond && effort.looksPastKnown && depth < maxDepth &&
          (beyond = trial.caseBeyond()))
        given = trial.given;
    }
    if (!beyond)
      break;
    bool allowsUnregistered = testCase.allowUnregistered;
    testCase = std::move(*beyond);
    testCase.allowUnregistered = allowsUnregistered;
    findings = findingsBeyond(testCase, effort);
  }
  return decided;
}

llvm::Expected<Outcome> Assessor::assess(const Case &testCase, Effort effort,
                                         Reach *reach) {
  hidden.clear();
  llvm::Expected<Outcome> outcome = examine(testCase, effort, reach);
  if (!outcome || outcome->findings.empty())
    return outcome;
  if (llvm::Error error = precedents->loadBugs())
    return error;
  outcome->findings = decideAll(testCase, std::move(outcome->findings), effort);

  auto hang = llvm::find_if(outcome->findings, isNewHang);
  if (hang == outcome->findings.end() || !effort.isThorough ||
      sandbox.timeout > sandbox.options.timeout)
    return outcome;
  llvm::SaveAndRestore patience(sandbox.timeout,
                                patienceFor(sandbox.options.timeout));
  llvm::Expected<Outcome> patient = assess(testCase, effort);
  if (patient && llvm::none_of(patient->findings, isNewHang))
    patient->slowPass = hang->pass;
  return patient;
}

const Case *Assessor::caseOfHidden(const std::string &id) const {
  auto found = hidden.find(id);
  return found == hidden.end() ? nullptr : &found->second;
}

} // namespace phifuzz
