#include "harness/campaign/Ledger.h"

#include "core/CaseFormat.h"
#include "core/Files.h"
#include "harness/examine/Sandbox.h"
#include "harness/input/CaseFile.h"
#include "harness/triage/Identity.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace phifuzz {

/// A refusal wastes one case, while a finding also wastes its blame, and hides
/// whatever else that case would have shown.
static constexpr double severityOfRefusal = 0.25;
/// A case of this many ops is not worth another reduction.
static constexpr unsigned smallEnough = 12;
static constexpr unsigned maxFailuresSaved = 10;

static void mark(Entry &entry, const char *state) {
  entry.state = state;
  // A merge takes the later state, so the time must grow whatever the clock
  // says.
  entry.changedAt = std::max<int64_t>(std::time(nullptr), entry.changedAt + 1);
}

/// A saved case and what it shows now. Nothing if it cannot be checked.
static std::optional<std::pair<Case, Outcome>>
examineFile(Sandbox &sandbox, llvm::StringRef file) {
  auto cases = llvm::expectedToOptional(loadCases(file));
  if (!cases || cases->empty())
    return std::nullopt;
  auto outcome =
      llvm::expectedToOptional(sandbox.examine(cases->front(), Effort::full()));
  if (!outcome)
    return std::nullopt;
  return std::pair{cases->front(), *outcome};
}

/// Whether it means anything that a replay did not show a finding.
static bool hadItsChance(const Finding &finding, const Outcome &outcome,
                         bool isLinked) {
  if (finding.flaky)
    return false;
  if (finding.inDriver)
    return llvm::is_contained(outcome.executed.drivers, finding.pass);
  if (outcome.verdict != Verdict::Inconclusive)
    return true;
  // A program that cannot be run still shows whether it compiles properly.
  if (finding.kind == Kind::InvalidSpirv)
    return llvm::is_contained(outcome.oracles, "validator");
  // An external tool may not have read the case at all.
  return isLinked &&
         llvm::is_contained({Kind::Crash, Kind::Hang, Kind::InvalidIr},
                            finding.kind);
}

Ledger::Ledger(Store &store, CampaignState &state, Run &run,
               const KnownBugs &known)
    : store(store), state(state), run(run), known(known) {}

void Ledger::learnPresentIds(Sandbox &sandbox) {
  for (auto &[id, entry] : state.findings) {
    auto [present, isNew] =
        state.presentIds.try_emplace(id, identify(entry.finding));
    // Blame may have changed too, which only the case itself can tell.
    if (auto shown = isNew ? examineFile(sandbox, entry.file) : std::nullopt)
      for (const Finding &finding : shown->second.findings)
        if (finding.kind == entry.finding.kind)
          present->second = identify(finding);
    entry.known = known.contains(id) || known.contains(present->second);
  }
}

/// Memory that is freed or never written makes one function crash on one run
/// and spin on another.
static bool isSameWildRead(const Finding &hang, const Finding &crash) {
  return hang.kind == Kind::Hang && crash.kind == Kind::Crash &&
         hang.pass == crash.pass && !hang.evidence.empty() &&
         !crash.evidence.empty() &&
         hang.evidence.front().text == crash.evidence.front().text;
}

/// The id of the entry that stands for the finding, or else its own.
std::string Ledger::storedIdOf(const Finding &finding) const {
  std::string id = identify(finding);
  if (state.findings.contains(id))
    return id;
  for (const auto &[stored, present] : state.presentIds)
    if (auto entry = state.findings.find(stored);
        entry != state.findings.end() &&
        (present == id || isSameWildRead(finding, entry->second.finding)))
      return stored;
  return id;
}

bool Ledger::isKnown(const Finding &finding) const {
  return known.contains(identify(finding));
}

bool Ledger::wantsTriage(const Finding &finding, double seconds) {
  std::string key = identify(finding);
  CampaignState::Group &group = state.groups[key];
  ++group.hits;
  if (auto pending = waiting.find(key); pending != waiting.end()) {
    ++pending->second.hits;
    return false;
  }
  // Look again at ever longer intervals while the group may hold another bug,
  // or a better case.
  Entry *entry = group.id.empty() ? nullptr : &state.findings[group.id];
  bool isDue = llvm::isPowerOf2_64(group.hits) &&
               llvm::Log2_64(group.hits) % 2 == 0 && finding.kind != Kind::Hang;
  if (!entry || entry->state == "fixed" ||
      (isDue && (!isSettled(finding) || entry->finding.flaky ||
                 entry->ops > smallEnough))) {
    waiting[key] = {1, seconds};
    return true;
  }
  ++run.hits[group.id];
  return false;
}

std::string Ledger::waitingFileOf(const Finding &finding) const {
  return store.pathOf("waiting/" + identify(finding) + ".mlir");
}

llvm::Error Ledger::enqueue(const Case &testCase, const Finding &finding,
                            double seconds, std::vector<Report> &queue) {
  if (!wantsTriage(finding, seconds))
    return llvm::Error::success();
  queue.push_back({.finding = finding,
                   .testCase = testCase,
                   .ops = static_cast<unsigned>(
                       std::ranges::count(testCase.program, '\n'))});
  // A rare bug may not come again, and its reduction can take a minute.
  return writeFile(waitingFileOf(finding), formatCase(testCase));
}

void Ledger::release(const Report &original) const {
  std::remove(waitingFileOf(original.finding).c_str());
}

llvm::Expected<std::vector<Report>> Ledger::recoverWaiting(Sandbox &sandbox,
                                                           double seconds) {
  learnPresentIds(sandbox);
  std::vector<Report> queue;
  std::string folder = store.pathOf("waiting");
  if (!llvm::sys::fs::is_directory(folder))
    return queue;
  auto files = listCaseFiles(folder);
  if (!files)
    return files.takeError();
  for (const std::string &file : *files) {
    if (auto shown = examineFile(sandbox, file))
      for (const Finding &finding : shown->second.findings)
        if (llvm::Error error = enqueue(shown->first, finding, seconds, queue))
          return error;
    if (!waiting.contains(llvm::sys::path::stem(file).str()))
      std::remove(file.c_str());
  }
  return queue;
}

llvm::Expected<std::vector<Report>> Ledger::book(const ExaminedCase &examined,
                                                 double seconds) {
  const Outcome &outcome = examined.outcome;
  run.tallies[examined.generator].add(outcome);

  std::vector<Report> toTriage;
  std::vector<Setback> setbacks;
  for (const Finding &finding : outcome.findings) {
    setbacks.push_back({identify(finding), finding.pass,
                        isSettled(finding) ? finding.op : ""});
    if (llvm::Error error =
            enqueue(*examined.testCase, finding, seconds, toTriage))
      return error;
  }
  if (outcome.verdict == Verdict::Refused ||
      outcome.verdict == Verdict::Inconclusive)
    setbacks.push_back(
        {outcome.reason, outcome.pass, outcome.op, severityOfRefusal});
  state.steering[examined.generator].observe(examined.features, setbacks);

  if (examined.failure.empty() || failuresSaved == maxFailuresSaved)
    return toTriage;
  std::string path =
      store.pathOf("unchecked/" + llvm::Twine(failuresSaved++) + ".mlir");
  if (firstFailure.empty())
    firstFailure = examined.failure + "\nThe case is " + path;
  if (llvm::Error error = writeFile(path, formatCase(*examined.testCase)))
    return error;
  return toTriage;
}

llvm::Expected<std::optional<std::string>>
Ledger::settle(const Report &original, const Report &reduced) {
  std::string key = identify(original.finding);
  std::string id = storedIdOf(reduced.finding);
  Waiting hits = waiting.extract(key).mapped();

  auto old = state.findings.find(id);
  bool isNew = old == state.findings.end();
  bool isBack = !isNew && old->second.state == "fixed";
  bool isBetter = isNew || isBack ||
                  (!isSameWildRead(reduced.finding, old->second.finding) &&
                   old->second.isImprovedBy(reduced.finding, reduced.ops));
  // The file comes first, so that the database never names one that is missing.
  if (isBetter)
    if (llvm::Error error = store.saveFiles(
            id, {formatCase(reduced.testCase), reduced.before, reduced.after}))
      return error;

  state.groups[key].id = id;
  Entry &entry = state.findings[id];
  run.hits[id] += hits.hits;
  if (isNew) {
    state.presentIds[id] = id;
    entry.known = known.contains(id);
    entry.firstSeconds = hits.firstSeconds;
    entry.foundAt = std::time(nullptr);
    entry.file = store.caseFileOf(id);
  }
  if (isBack)
    mark(entry, "back");
  if (isBetter) {
    entry.finding = reduced.finding;
    entry.ops = reduced.ops;
  }
  return isNew || isBack ? std::optional(id) : std::nullopt;
}

void Ledger::replayFindings(Sandbox &sandbox) {
  state.forgetCompiler();
  for (auto &[id, entry] : state.findings) {
    auto shown = examineFile(sandbox, entry.file);
    if (!shown)
      continue;
    const Outcome &outcome = shown->second;
    // Another toolchain may not reveal the pattern, so the kind has to do.
    bool shows = llvm::any_of(outcome.findings, [&](const Finding &finding) {
      return finding.kind == entry.finding.kind;
    });
    if (!shows &&
        hadItsChance(entry.finding, outcome, sandbox.toolchain().isLinked()) &&
        entry.state != "fixed")
      mark(entry, "fixed");
    else if (shows && entry.state == "fixed")
      mark(entry, "back");
  }
}

} // namespace phifuzz
