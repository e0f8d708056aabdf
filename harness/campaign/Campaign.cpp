#include "harness/campaign/Campaign.h"

#include "core/Errors.h"
#include "core/Files.h"
#include "core/Meter.h"
#include "generators/Vocabulary.h"
#include "harness/campaign/Ledger.h"
#include "harness/campaign/Profile.h"
#include "harness/campaign/Revisit.h"
#include "harness/compile/BuildStamp.h"
#include "harness/coverage/Coverage.h"
#include "harness/sandbox/Child.h"
#include "harness/sandbox/Sandbox.h"
#include "harness/search/Feedback.h"

#include <csignal>
#include <deque>
#include <poll.h>
#include <random>
#include <sys/wait.h>

using namespace std::chrono_literals;
using llvm::Error;

namespace phifuzz {
namespace {

constexpr double secondsBetweenSaves = 5;
/// Coverage and steering are many rows, and what is lost of them is soon
/// learned again.
constexpr double secondsBetweenLessonSaves = 20;
constexpr double secondsBetweenNews = 0.25;
/// Adding up thousands of runs takes a while, and workers wait meanwhile.
constexpr double shareOfTimeForNews = 0.05;
/// Indices are reserved in the store this far ahead, so that a campaign that is
/// killed repeats no case.
constexpr uint64_t indicesReserved = 1 << 16;
/// A reduction costs about as much as this many cases. Taking turns keeps the
/// shallow bugs of the first seconds from stopping the search.
constexpr uint64_t casesBetweenTriages = 128;
/// No one waits for the case of a known bug, so reducing those gets only this
/// share of the workers' time.
constexpr double shareOfTimeForKnown = 0.02;
/// The time of this many cases is saved up before one starts. With a slow
/// compiler, the first would else take much of a short campaign.
constexpr double casesPerKnownReduction = 32;
/// From this share of its time on, a new finding does not wait for its turn.
constexpr double lastStretch = 0.8;
/// Listing the blocks, and meeting the breakpoints of common code, take
/// seconds. The shallowest bugs should not wait for that, so blocks are watched
/// from this time on, or from a fifth of the campaign's.
constexpr double secondsWithoutBlocks = 5;
/// A campaign gives up when none of this many cases gets past refusal.
constexpr uint64_t hopelessCases = 1000;

volatile std::sig_atomic_t interrupted = 0;

void stopOnSignals() {
  auto stop = [](int) { interrupted = 1; };
  std::signal(SIGINT, stop);
  std::signal(SIGTERM, stop);
  // Under `nohup`, a campaign goes on.
  if (std::signal(SIGHUP, SIG_IGN) != SIG_IGN)
    std::signal(SIGHUP, stop);
}

Feedback::Signal signalFor(const CampaignOptions &options) {
  if (!options.feedback)
    return Feedback::Nothing;
  // Such a campaign promises to check the same cases each time.
  bool repeats = options.jobs == 1 && options.cases && !options.time;
  return repeats ? Feedback::Firings : Feedback::FiringsAndBlocks;
}

bool defersBlocks(const CampaignOptions &options, Sandbox &sandbox) {
  return options.time && !options.cases &&
         sandbox.toolchain().traits.runsInProcess;
}

/// Hands tasks to workers, and owns the store.
class Supervisor {
public:
  Supervisor(const CampaignOptions &options, const CaseSource &source, Aim *aim,
             Assessor &assessor, Store &store, CampaignState &state,
             CampaignListener &listener)
      : options(options), source(source), aim(aim), assessor(assessor),
        store(store), state(state), listener(listener), runId(newRunId()),
        current(state.runs[runId]), ledger(store, state, current),
        workers(options.jobs),
        cursor(state.cursors[llvm::formatv("{0}:{1}/{2}", source.seed,
                                           source.shard, source.shards)]),
        nextIndex(cursor), secondsBefore(state.summarize().seconds) {}

  Error run();
  std::optional<Vacuity> vacuity() const;

private:
  struct Worker {
    std::unique_ptr<Child> child;
    std::optional<Task> task;
    double assignedAt = 0;
    /// Whether it was forked before blocks were watched.
    bool isStale = false;
  };

  double seconds() const { return stopwatch.seconds(); }
  bool isHopeless() const {
    return casesBooked >= hopelessCases && casesAccepted == 0;
  }
  uint64_t sizeOfNextRun() const;
  std::optional<Task> nextTask();
  Error assign(Worker &worker);
  Error collect(Worker &worker);
  Error settle(const Report &original, const Report &reduced, bool isCutShort);
  Error announce();
  Tally tallyOfRun() const;
  Error superviseUntilDone();
  Error save();
  Error startFeedback();
  Coverage *startCoverage();
  void watchBlocksIfDue();
  Error saveLessons();

  const CampaignOptions &options;
  const CaseSource &source;
  /// Null if there is none.
  Aim *aim;
  Assessor &assessor;
  Store &store;
  CampaignState &state;
  CampaignListener &listener;

  std::string runId;
  Run &current;
  Ledger ledger;
  std::optional<Feedback> feedback;

  std::vector<Worker> workers;
  std::deque<Report> toTriage;
  /// The ids whose reduction has outlived a worker once.
  std::set<std::string> triedAgain;
  uint64_t &cursor;
  uint64_t nextIndex;
  uint64_t casesAssigned = 0;
  uint64_t nextTriageAt = 0;
  uint64_t casesBooked = 0;
  /// With a worker that died.
  uint64_t casesLost = 0;
  uint64_t casesAccepted = 0;
  std::string lastRefusal;
  bool tracksPasses = true;
  bool awaitsBlocks = false;

  Stopwatch stopwatch;
  double secondsBefore;
  double secondsOnKnown = 0;
  double secondsOnCases = 0;
  double lastSave = 0;
  double lastLessonSave = 0;
  double nextNews = 0;
};

Error Supervisor::save() {
  lastSave = seconds();
  current.seconds = lastSave;
  current.cpuSeconds = stopwatch.cpuSeconds();
  feedback->collectBlocks();
  current.sample(state.findings.size(), state.explored.blocks.count());
  if (Error error = store.save(state, runId))
    return error;
  if (Error error = feedback->saveCorpora())
    return error;
  return lastSave - lastLessonSave > secondsBetweenLessonSaves
             ? saveLessons()
             : Error::success();
}

Error Supervisor::saveLessons() {
  lastLessonSave = seconds();
  return store.saveLessons(state);
}

Coverage *Supervisor::startCoverage() {
  Coverage *coverage = assessor.sandbox.startCoverage();
  if (coverage)
    for (const std::string &limitation : coverage->limitations)
      listener.warn(limitation);
  else if (options.feedback && !assessor.sandbox.options.isWhole())
    listener.warn(
        "--mlir-opt gives no coverage, as it is a script, is linked statically "
        "or runs under LD_PRELOAD; generating without feedback");
  return coverage;
}

void Supervisor::watchBlocksIfDue() {
  if (!awaitsBlocks ||
      seconds() < std::min(secondsWithoutBlocks,
                           options.time.value_or(0ms).count() / 5000.0))
    return;
  awaitsBlocks = false;
  feedback->watch(&startCoverage()->blocks);
  for (Worker &worker : workers)
    worker.isStale = true;
}

Error Supervisor::startFeedback() {
  awaitsBlocks = defersBlocks(options, assessor.sandbox);
  Coverage *coverage =
      awaitsBlocks ? assessor.sandbox.startFirings() : startCoverage();
  feedback.emplace(source, signalFor(options), state.explored,
                   coverage ? &coverage->blocks : nullptr);
  // A tool checks few cases, and one that runs as a binary checks the most.
  if (!assessor.sandbox.toolchain().traits.runsInProcess)
    feedback->leastShareOfBinaries = 0.3;
  return feedback->readCorpora(store.corpusFolder());
}

uint64_t Supervisor::sizeOfNextRun() const {
  // Most cases may have findings until steering has heard of them.
  uint64_t count = std::min<uint64_t>(assessor.sandbox.toolchain().traits.batch,
                                      8 + casesAssigned / 2);
  // A batch cannot be cut short, so it gets half of the time that is left.
  if (options.time && secondsOnCases > 0)
    count = std::clamp<double>((options.time->count() / 1000.0 - seconds()) /
                                   2 * casesBooked / secondsOnCases,
                               1, count);
  return std::min(count, options.cases.value_or(UINT64_MAX) - casesAssigned);
}

std::optional<Task> Supervisor::nextTask() {
  tracksPasses = tracksPasses &&
                 awaitsComparison(tallyOfRun(), source.pipelines.userPasses());
  uint64_t count = sizeOfNextRun();
  double progress = options.time ? seconds() * 1000 / options.time->count() : 0;
  bool isLate = progress >= 1;
  bool isOver = count == 0 || isHopeless() || isLate;
  auto isKnown = [](const Report &report) { return report.finding.known; };
  // Those are stored, and no one waits for them.
  if (isLate)
    llvm::erase_if(toTriage, isKnown);
  auto next = llvm::find_if_not(toTriage, isKnown);
  double saved =
      shareOfTimeForKnown * options.jobs * seconds() - secondsOnKnown;
  if (next == toTriage.end() &&
      (isOver || saved * casesBooked > casesPerKnownReduction * secondsOnCases))
    next = toTriage.begin();
  if (next != toTriage.end() &&
      (isOver || progress > lastStretch || nextIndex >= nextTriageAt)) {
    nextTriageAt = nextIndex + casesBetweenTriages;
    Task task{.toTriage = std::move(*next)};
    toTriage.erase(next);
    if (options.time)
      task.deadline = stopwatch.start + *options.time;
    return task;
  }
  if (isOver)
    return std::nullopt;
  Task task{.firstIndex = nextIndex, .tracksPasses = tracksPasses};
  for (uint64_t index = nextIndex; index < nextIndex + count; ++index)
    task.plans.push_back(aim ? aim->plan(index, feedback->plan(index))
                             : feedback->plan(index));
  if (options.time)
    task.deadline = stopwatch.start + *options.time;
  for (const Generator *generator : source.generators)
    for (const auto &[feature, weight] :
         state.steering[generator->name.str()].weights())
      task.weights[generator->name.str()][feature.str()] = weight;
  nextIndex += count;
  casesAssigned += count;
  return task;
}

Error Supervisor::assign(Worker &worker) {
  worker.task = nextTask();
  worker.assignedAt = seconds();
  if (!worker.task)
    return Error::success();
  if (nextIndex > cursor) {
    cursor = nextIndex + indicesReserved;
    if (Error error = save())
      return error;
  }
  auto serve = [this](llvm::StringRef task) {
    return wire::encode(work(wire::decode<Task>(task), source,
                             feedback->curiosity, aim, options.driverShare,
                             assessor));
  };
  if (std::exchange(worker.isStale, false))
    worker.child.reset();
  if (!worker.child)
    if (Error error = Child::start([] {}, serve).moveInto(worker.child))
      return error;
  worker.child->signal(SIGCONT);
  worker.child->send(wire::encode(*worker.task));
  return Error::success();
}

Error Supervisor::announce() {
  std::vector<std::string> news = ledger.takeNews();
  if (news.empty())
    return Error::success();
  if (Error error = save())
    return error;
  for (const std::string &id : news)
    listener.found(id, state.findings[id]);
  return Error::success();
}

Error Supervisor::settle(const Report &original, const Report &reduced,
                         bool isCutShort) {
  if (Error error = ledger.settle(original, reduced))
    return error;
  if (Error error = announce())
    return error;
  // The next run goes on with what still waits.
  if (!isCutShort)
    ledger.release(original);
  return Error::success();
}

Tally Supervisor::tallyOfRun() const {
  Tally total;
  for (const auto &[generator, tally] : current.tallies)
    total.add(tally);
  return total;
}

std::optional<Vacuity> Supervisor::vacuity() const {
  /// Of the cases, at most. More are the sign of a toolchain that is broken.
  constexpr double shareOfOwnFailures = 0.02;
  if (casesBooked == 0)
    return Vacuity{"no case was checked"};
  Tally total = tallyOfRun();
  if (uint64_t failures = total["reason/" + uncheckedReason.str()];
      failures > shareOfOwnFailures * casesBooked)
    return Vacuity{llvm::formatv("{0} of {1} cases could not be checked: {2}",
                                 failures, casesBooked, ledger.firstFailure),
                   true};
  if (casesLost > casesBooked / 2)
    return Vacuity{
        llvm::formatv("{0} of {1} cases were lost with workers that died",
                      casesLost, casesBooked)};
  if (casesAccepted == 0)
    return Vacuity{
        llvm::formatv("none of {0} cases got past refusal; the last one: {1}",
                      casesBooked, lastRefusal),
        true};
  if (aim && !aim->names.empty() && aim->hits == 0)
    return Vacuity{llvm::formatv("--focus {0:$[,]} fired in none of {1} cases",
                                 llvm::iterator_range(aim->names),
                                 casesBooked)};
  return findVacuity(total, source.pipelines.userPasses());
}

Error Supervisor::collect(Worker &worker) {
  Task task = *std::exchange(worker.task, std::nullopt);
  std::optional<std::string> message = worker.child->receive();
  if (task.toTriage && task.toTriage->finding.known)
    secondsOnKnown += seconds() - worker.assignedAt;
  if (!message) {
    worker.child.reset();
    if (task.toTriage && triedAgain.insert(task.toTriage->finding.id).second) {
      listener.warn("a worker died; its reduction starts again");
      toTriage.push_front(*task.toTriage);
      return Error::success();
    }
    listener.warn(task.toTriage ? "a worker died; its finding is kept unreduced"
                                : "a worker died; its cases are skipped");
  }
  TaskResult result =
      message ? wire::decode<TaskResult>(*message) : TaskResult();
  if (task.toTriage)
    return settle(*task.toTriage, result.triaged.value_or(*task.toTriage),
                  result.isCutShort);

  // Other cases make up for those that a run did not get to. A worker that dies
  // must still bring a campaign nearer to its end.
  size_t done = message ? result.cases.size() : task.plans.size();
  casesAssigned -= task.plans.size() - done;
  casesBooked += done;
  secondsOnCases += seconds() - worker.assignedAt;
  casesLost += message ? 0 : done;
  for (auto [plan, examined] : llvm::zip(task.plans, result.cases)) {
    feedback->observe(plan, examined);
    if (aim)
      aim->observe(plan, examined);
    auto reports = ledger.book(examined, secondsBefore + seconds());
    if (!reports)
      return reports.takeError();
    llvm::append_range(toTriage, *reports);
    if (examined.outcome.verdict == Verdict::Refused ||
        !examined.failure.empty())
      lastRefusal =
          examined.failure.empty() ? examined.outcome.reason : examined.failure;
    else
      // A near miss that is turned down says nothing for the toolchain.
      casesAccepted +=
          !llvm::is_contained(examined.outcome.oracles, "diagnosis") ||
          examined.outcome.verdict == Verdict::Finding ||
          source.generators.size() == 1;
  }
  return announce();
}

Error Supervisor::superviseUntilDone() {
  while (!interrupted) {
    watchBlocksIfDue();
    std::vector<pollfd> watched;
    std::vector<Worker *> busy;
    for (Worker &worker : workers) {
      if (!worker.task)
        if (Error error = assign(worker))
          return error;
      if (!worker.task)
        continue;
      // One that someone has stopped would never answer.
      worker.child->signal(SIGCONT);
      busy.push_back(&worker);
      watched.push_back({worker.child->descriptor(), POLLIN, 0});
    }
    if (busy.empty())
      break;
    poll(watched.data(), watched.size(), 200);
    for (auto [worker, state] : llvm::zip(busy, watched))
      if (state.revents)
        if (Error error = collect(*worker))
          return error;
    // Orphans of killed workers and sandboxes come to this process.
    for (siginfo_t info{};
         waitid(P_ALL, 0, &info, WEXITED | WNOHANG) == 0 && info.si_pid != 0;)
      info = {};
    if (seconds() - lastSave > secondsBetweenSaves)
      if (Error error = save())
        return error;
    if (double now = seconds(); now > nextNews) {
      listener.progressed(state.summarize(), now);
      nextNews = now + std::max(secondsBetweenNews,
                                (seconds() - now) / shareOfTimeForNews);
    }
  }
  return Error::success();
}

Error Supervisor::run() {
  bool hasChanged =
      std::exchange(state.buildStamp, options.buildStamp) != options.buildStamp;
  if (hasChanged)
    state.forgetCompiler();
  ledger.costOfFinding = assessor.sandbox.toolchain().traits.costOfFinding;
  ledger.aliases = revisitFindings(
      state, assessor, hasChanged || escapesStamp(assessor.sandbox.options));
  auto recovered = ledger.recover(assessor, secondsBefore);
  if (!recovered)
    return recovered.takeError();
  llvm::append_range(toTriage, *recovered);
  assessor.precedents->rest();
  if (Error error = startFeedback())
    return error;
  startMeter();
  // Not earlier: up to here there is nothing to store, and a replay can be
  // long.
  stopOnSignals();
  listener.started(state.summarize(), source.seed);
  if (Error error = superviseUntilDone())
    return error;
  for (Worker &worker : workers)
    if (worker.task && worker.task->toTriage)
      toTriage.push_back(*worker.task->toTriage);
  workers.clear();
  reapDescendants();
  // There is no time to reduce these, and none is to be lost.
  for (const Report &report : toTriage)
    if (Error error = settle(report, report, /*isCutShort=*/false))
      return error;
  cursor = nextIndex;
  if (Error error = save())
    return error;
  if (Error error = saveLessons())
    return error;
  if (Error error =
          writeFile(store.pathOf("profile.json"), formatProfile(current)))
    return error;

  if (!ledger.firstFailure.empty())
    listener.warn("some cases could not be checked; the first: " +
                  ledger.firstFailure);
  return Error::success();
}

} // namespace

llvm::Expected<CampaignResult> runCampaign(const CampaignOptions &options,
                                           CaseSource source,
                                           Assessor &assessor,
                                           CampaignListener &listener) {
  Sandbox &sandbox = assessor.sandbox;
  std::optional<Aim> aim;
  if (!options.focus.empty()) {
    if (Error error = Aim::atNames(options.focus, source, sandbox.toolchain())
                          .moveInto(aim))
      return error;
  } else if (options.feedback && !assessor.precedents->baselines.empty() &&
             !sandbox.options.isWhole()) {
    aim = Aim::atDifferences(source);
  }
  if (aim)
    aim->countsTime = signalFor(options) == Feedback::FiringsAndBlocks &&
                      sandbox.toolchain().traits.runsInProcess;
  std::unique_ptr<Store> store;
  if (Error error = Store::openToWrite(options.folder).moveInto(store))
    return error;
  CampaignState state;
  if (Error error = store->load().moveInto(state))
    return error;
  source.seed =
      options.seed.value_or(state.lastSeed.value_or(std::random_device()()));
  state.lastSeed = source.seed;
  state.lastCommand = options.command;
  state.toolchain = sandbox.toolchain().name();
  state.replayOptions = options.replayOptions;

  // Its first start on a compiler takes seconds, which are not the campaign's.
  if (!defersBlocks(options, sandbox))
    sandbox.startCoverage();

  Supervisor supervisor(options, source, aim ? &*aim : nullptr, assessor,
                        *store, state, listener);
  if (Error error = supervisor.run())
    return error;
  return CampaignResult{state.summarize(), supervisor.vacuity()};
}

} // namespace phifuzz
