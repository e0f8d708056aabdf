#include "harness/campaign/Worker.h"

#include "core/Errors.h"
#include "harness/examine/Sandbox.h"
#include "harness/examine/Wording.h"
#include "harness/input/CaseFile.h"
#include "harness/triage/Identity.h"
#include "harness/triage/StandIn.h"

#include "llvm/Support/xxhash.h"

namespace phifuzz {
namespace {

constexpr double roundTripShare = 0.1;
/// Through an external tool they cost three times as much.
constexpr double roundTripShareOfTool = 1.0 / 30;
/// A batch that a tool has compiled is mostly paid for, so it may end late.
constexpr std::chrono::seconds graceForBatch{2};

/// By a hash of the case, so the same case gets the same checks on any day.
Effort effortFor(const Case &testCase, double driverShare, Sandbox &sandbox) {
  double share =
      sandbox.toolchain().isLinked() ? roundTripShare : roundTripShareOfTool;
  uint64_t hash = llvm::xxh3_64bits(testCase.program);
  return {.drivers = (hash >> 32) * 0x1p-32 < driverShare,
          .roundTrips = static_cast<uint32_t>(hash) * 0x1p-32 < share};
}

/// Where one attempt costs as much as dozens of cases, a campaign stops short
/// of the smallest case. `reduce` goes on from there.
unsigned attemptsFor(const Finding &finding, Sandbox &sandbox) {
  bool isSlow = finding.inDriver || finding.kind == Kind::Hang ||
                !sandbox.toolchain().isLinked();
  return isSlow ? 120 : 5000;
}

/// The finding as a case of `file` shows it, if one does that is no longer.
std::optional<Report> showKnownCase(const std::string &file,
                                    const Report &found, Sandbox &sandbox) {
  auto lines = [](const Case &some) {
    return llvm::count_if(
        llvm::split(some.program, '\n'),
        [](llvm::StringRef line) { return !line.ltrim().starts_with("//"); });
  };
  for (Case &testCase : llvm::expectedToOptional(loadCases(file))
                            .value_or(std::vector<Case>())) {
    if (llvm::errorToBool(PipelineChoice().applyTo(testCase)) ||
        lines(testCase) > lines(found.testCase))
      continue;
    if (auto report = confirm(sandbox, testCase, found.finding, sameCause))
      return report;
  }
  return std::nullopt;
}

/// Null for the linked MLIR. A worker has one sandbox in all its life.
StandIn *standInFor(Sandbox &sandbox) {
  if (sandbox.toolchain().isLinked())
    return nullptr;
  // Without one, the external toolchain does all the work itself.
  static std::optional<std::unique_ptr<StandIn>> standIn =
      llvm::expectedToOptional(StandIn::create(sandbox));
  return standIn ? standIn->get() : nullptr;
}

Report reduceFinding(const Task &task, Sandbox &sandbox, StandIn *standIn) {
  const Report &found = *task.toTriage;
  if (!task.knownFile.empty())
    if (auto report = showKnownCase(task.knownFile, found, sandbox))
      return *report;
  unsigned attempts = attemptsFor(found.finding, sandbox);
  return standIn ? standIn->triage(found.testCase, found.finding, attempts)
                 : triage(sandbox, found.testCase, found.finding, attempts);
}

/// Starts an external tool once for all the cases, and once more for those that
/// make round trips.
void prefetch(std::vector<Case> cases, Sandbox &sandbox) {
  sandbox.prefetch(cases);
  llvm::erase_if(cases, [&](const Case &testCase) {
    return !effortFor(testCase, 0, sandbox).roundTrips ||
           !testCase.invalid.empty();
  });
  if (!cases.empty())
    sandbox.prefetchRoundTrips(cases);
}

void noteProblem(const Problem &problem, ExaminedCase &examined) {
  // After `file:line:column: `.
  llvm::StringRef cause = llvm::StringRef(problem.message).split(": ").second;
  if (problem.status == ExitBadInput) {
    examined.outcome = {.verdict = Verdict::Refused,
                        .reason = "not accepted: " + generalize(cause),
                        .op = quotedOp(cause).str()};
    return;
  }
  examined.outcome = {.verdict = Verdict::Inconclusive,
                      .reason = "phifuzz could not check it"};
  examined.failure = problem.message;
}

} // namespace

TaskResult work(const Task &task, const CaseSource &source,
                const Curiosity &curiosity, double driverShare,
                Sandbox &sandbox) {
  StandIn *standIn = standInFor(sandbox);
  if (task.toTriage)
    return {.triaged = reduceFinding(task, sandbox, standIn)};

  std::map<std::string, FeatureWeights> weights;
  for (const auto &[generator, features] : task.weights)
    weights[generator].insert(features.begin(), features.end());
  TaskResult result;
  std::vector<Case> cases;
  PlanFollower follower(source, curiosity, weights);
  std::vector<unsigned> candidates;
  for (auto [i, plan] : llvm::enumerate(task.plans)) {
    auto [generated, candidate] = follower.choose(plan, task.firstIndex + i);
    candidates.push_back(candidate);
    result.cases.push_back({.generator = generated.generator->name.str(),
                            .features = std::move(generated.features)});
    cases.push_back(std::move(generated.testCase));
  }

  auto deadline = task.deadline;
  if (!sandbox.toolchain().isLinked()) {
    prefetch(cases, sandbox);
    if (deadline)
      *deadline += graceForBatch;
  }
  size_t done = 0;
  for (auto [plan, testCase, examined] :
       llvm::zip(task.plans, cases, result.cases)) {
    Effort effort = effortFor(testCase, driverShare, sandbox);
    auto start = std::chrono::steady_clock::now();
    llvm::Expected<Outcome> outcome =
        standIn ? standIn->examine(testCase, effort)
                : sandbox.examine(testCase, effort, &examined.reach);
    auto end = std::chrono::steady_clock::now();
    examined.seconds = std::chrono::duration<double>(end - start).count();
    if (llvm::Error error = std::move(outcome).moveInto(examined.outcome))
      noteProblem(takeProblem(std::move(error)), examined);
    if (!examined.outcome.findings.empty() || !examined.failure.empty())
      examined.testCase = std::move(testCase);
    if (!plan.generator.empty() && examined.outcome.verdict == Verdict::Ok &&
        !(examined.reach.newBlocks.empty() &&
          examined.reach.introduced.empty()))
      examined.tape =
          follower.tapeOf(plan, task.firstIndex + done, candidates[done]);
    ++done;
    auto isHang = [](const Finding &finding) {
      return finding.kind == Kind::Hang;
    };
    if (llvm::any_of(examined.outcome.findings, isHang) ||
        (deadline && end > *deadline))
      break;
  }
  result.cases.resize(done);
  return result;
}

} // namespace phifuzz
