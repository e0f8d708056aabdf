#include "harness/triage/Assessor.h"

#include "harness/triage/Sides.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace std::chrono_literals;

namespace phifuzz {
namespace {

/// How many known bugs in a row a case is taken past.
constexpr unsigned maxDepth = 4;

/// How many ops are taken out in turn, for a case that is excused whole.
constexpr size_t maxExcusedOps = 16;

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
  if (const ToolchainTraits &traits = sandbox.toolchain().traits;
      traits.runsInProcess || traits.isWhole || effort.isThorough ||
      effort.everyStage)
    return sandbox.examine(testCase, effort, reach);
  Effort unblamed = effort;
  unblamed.blames = false;
  llvm::Expected<Outcome> outcome = sandbox.examine(testCase, unblamed, reach);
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

/// The case that goes on behind a known finding, and what it shows. An antidote
/// may excuse the one input that a case gives, and then others are tried. If it
/// excuses them all, the op that it does that for has to go.
std::optional<std::pair<Case, Outcome>>
Assessor::lookBeyond(Trial &trial, bool allowsUnregistered, Effort effort) {
  std::optional<Case> treated = trial.caseBeyond();
  if (!treated)
    return std::nullopt;
  Outcome outcome;
  auto isExcused = [&](Case &next) {
    next.allowUnregistered = allowsUnregistered;
    outcome = llvm::expectedToOptional(examine(next, effort, nullptr))
                  .value_or(Outcome());
    return outcome.verdict == Verdict::Inconclusive &&
           !outcome.executed.reference &&
           !next.treatment.guardedProgram.empty();
  };
  if (!isExcused(*treated))
    return {{*treated, outcome}};
  if (!treated->inputs.args.empty()) {
    treated->inputs.args.clear();
    if (!isExcused(*treated))
      return {{*treated, outcome}};
  }
  for (size_t position = 0; position < maxExcusedOps && effort.isThorough;
       ++position) {
    treated = trial.caseWithoutExcused(position);
    if (!treated)
      break;
    if (!isExcused(*treated))
      return {{*treated, outcome}};
  }
  return std::nullopt;
}

std::vector<Finding> Assessor::decideAll(Case testCase,
                                         std::vector<Finding> findings,
                                         Effort effort) {
  std::vector<Finding> decided;
  Antidotes given;
  for (unsigned depth = 0; !findings.empty(); ++depth) {
    std::optional<std::pair<Case, Outcome>> beyond;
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
      if (beyond || !effort.looksPastKnown || depth >= maxDepth)
        continue;
      beyond = lookBeyond(trial, testCase.allowUnregistered, effort);
      if (!beyond)
        continue;
      given = trial.given;
      // An antidote may change what no text spells out, such as the body of a
      // named op.
      if (finding.kind != Kind::RoundTrip)
        llvm::erase_if(beyond->second.findings, [](const Finding &other) {
          return other.kind == Kind::RoundTrip && other.pass == stage::print;
        });
    }
    if (!beyond)
      break;
    testCase = std::move(beyond->first);
    findings = std::move(beyond->second.findings);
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
  for (Finding &finding : outcome->findings)
    noteSides(sandbox.toolchain(), testCase, finding);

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
