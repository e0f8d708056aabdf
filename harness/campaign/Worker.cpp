#include "harness/campaign/Worker.h"

#include "core/Errors.h"
#include "core/Wording.h"
#include "generators/own/Own.h"

#include "llvm/Support/xxhash.h"

namespace phifuzz {
namespace {

/// One case in so many runs on the guarded heap, which is slower.
constexpr unsigned casesPerGuarded = 32;
/// A longer program makes fewer round trips. Each prints and parses it six
/// times.
constexpr double bytesOfUsualProgram = 3000;
/// An external tool tells what each pass did of one case in so many.
constexpr unsigned casesPerTracked = 128;
/// Where one attempt costs as much as dozens of cases, a campaign stops short
/// of the smallest case. `reduce` goes on from there.
constexpr unsigned slowAttempts = 120;
constexpr unsigned attemptsForKnown = 150;
/// A batch that a tool has compiled is mostly paid for, so it may end late.
constexpr std::chrono::seconds graceForBatch{2};

/// By a hash of the case, so the same case gets the same checks on any day.
Effort effortFor(const Case &testCase, double driverShare, Sandbox &sandbox) {
  uint64_t hash = llvm::xxh3_64bits(testCase.program);
  double roundTripShare =
      sandbox.toolchain().traits.roundTripShare *
      std::min(bytesOfUsualProgram / (testCase.program.size() + 1), 1.0);
  return {.drivers = (hash >> 32) * 0x1p-32 < driverShare,
          .roundTrips = static_cast<uint32_t>(hash) * 0x1p-32 < roundTripShare,
          .tracksPasses = hash % casesPerTracked == 1,
          .boundsGrowth = true,
          .heap = // An external tool's batch is compiled on the plain heap.
          sandbox.toolchain().traits.runsInProcess &&
                  hash % casesPerGuarded == 0
              ? Heap::Guarded
              : Heap::GuardedOnDoubt};
}

/// A lowering may be wrong for a single input. There are few such cases, and a
/// worker searches each once.
bool isNewLoneOp(const Case &testCase, const ExaminedCase &examined) {
  static llvm::StringSet<> searched;
  return llvm::is_contained(examined.features, gen::loneOwnOp) &&
         searched.insert(testCase.pipeline + testCase.program).second;
}

TaskResult reduceFinding(const Task &task, Assessor &assessor) {
  const Report &found = *task.toTriage;
  const Finding &finding = found.finding;
  TriageOptions options{
      .attempts = assessor.sandbox.toolchain().traits.attemptsPerReduction,
      .isBrisk = finding.known};
  if (finding.known)
    options.attempts = std::min(attemptsForKnown, options.attempts / 2);
  if (finding.inDriver || finding.kind == Kind::Hang)
    options.attempts = std::min(
        options.attempts, finding.known ? slowAttempts / 4 : slowAttempts);
  // A tool is given its whole time-out for each candidate.
  if (finding.kind == Kind::Hang && !finding.inDriver &&
      !assessor.sandbox.toolchain().traits.runsInProcess)
    options.attempts /= 4;
  TaskResult result;
  auto isInTime = [&] {
    result.isCutShort =
        task.deadline && std::chrono::steady_clock::now() > *task.deadline;
    return !result.isCutShort;
  };
  options.onAttempt = [&](const Case &, bool) { return isInTime(); };
  result.triaged = isInTime()
                       ? triage(assessor, found.testCase, finding, options)
                       : confirm(assessor, found.testCase, finding);
  return result;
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

bool differsFromBaseline(const Case &testCase, Assessor &assessor) {
  std::string old = assessor.precedents->baselines.back()->resultOf(testCase);
  return !old.empty() && old != assessor.sandbox.resultOf(testCase);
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
                      .reason = uncheckedReason.str()};
  examined.failure = problem.message;
}

} // namespace

TaskResult work(const Task &task, const CaseSource &source,
                const Curiosity &curiosity, Aim *aim, double driverShare,
                Assessor &assessor) {
  Sandbox &sandbox = assessor.sandbox;
  if (task.toTriage)
    return reduceFinding(task, assessor);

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
  if (!sandbox.toolchain().traits.runsInProcess) {
    prefetch(cases, sandbox);
    if (deadline)
      *deadline += graceForBatch;
  }
  size_t done = 0;
  for (auto [plan, testCase, examined] :
       llvm::zip(task.plans, cases, result.cases)) {
    Effort effort = effortFor(testCase, driverShare, sandbox);
    bool isFocused = aim && !aim->names.empty();
    effort.tracksPasses |= task.tracksPasses || (isFocused && plan.isProbe);
    effort.isThorough = isNewLoneOp(testCase, examined);
    auto start = std::chrono::steady_clock::now();
    llvm::Expected<Outcome> outcome =
        assessor.assess(testCase, effort, &examined.reach);
    auto end = std::chrono::steady_clock::now();
    examined.seconds = std::chrono::duration<double>(end - start).count();
    if (llvm::Error error = std::move(outcome).moveInto(examined.outcome))
      noteProblem(takeProblem(std::move(error)), examined);
    for (const Finding &finding : examined.outcome.findings)
      examined.sightings.push_back(unreduced(testCase, finding, assessor));
    if (plan.isProbe)
      examined.meetsAim = isFocused
                              ? aim->hasFired(testCase, examined)
                              : examined.outcome.verdict == Verdict::Ok &&
                                    differsFromBaseline(testCase, assessor);
    if (!examined.failure.empty())
      examined.testCase = std::move(testCase);
    if (!plan.generator.empty() && examined.outcome.verdict == Verdict::Ok &&
        (examined.meetsAim || !examined.reach.newBlocks.empty() ||
         !examined.reach.introduced.empty()))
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
