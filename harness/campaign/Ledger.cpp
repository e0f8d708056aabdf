#include "harness/campaign/Ledger.h"

#include "core/CaseFormat.h"
#include "core/Files.h"
#include "harness/blame/ScriptBlame.h"
#include "harness/campaign/Revisit.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::Error;
using llvm::StringRef;

namespace phifuzz {

/// A refusal wastes one case, while a finding also wastes its blame and the
/// experiments on it.
static constexpr double severityOfRefusal = 0.25, severityOfFinding = 3;
/// A case of this many ops is not worth another reduction.
static constexpr unsigned smallEnough = 12;
static constexpr unsigned maxFailuresSaved = 10;

static Setback setbackOf(const Finding &finding, const Case &testCase,
                         llvm::ArrayRef<std::string> features) {
  StringRef transform = transformOf(finding);
  Setback setback{finding.id,
                  transform.empty() ? finding.pass : transform.str(),
                  finding.pattern.empty() ? "" : finding.op, severityOfFinding};
  // A hang costs as much as hundreds of cases.
  if (finding.kind == Kind::Hang)
    return setback;
  for (PassStep &step :
       llvm::expectedToOptional(parsePipeline(testCase.pipeline))
           .value_or(Pipeline()))
    setback.spared.push_back(std::move(step.name));
  // A script's transforms are passes too, though no pipeline names them.
  for (StringRef feature : features)
    if (feature.starts_with("transform.") && !feature.contains('/'))
      setback.spared.push_back(feature.str());

  return setback;
}

std::string Ledger::entryIdOf(const Finding &finding) const {
  auto alias = aliases.find(finding.id);
  return alias == aliases.end() || state.findings.contains(finding.id)
             ? finding.id
             : alias->second;
}

std::string Ledger::waitingFileOf(const Finding &finding) const {
  return store.pathOf("waiting/" + finding.id + ".mlir");
}

Error Ledger::keep(const std::string &id, const Report &report,
                   double seconds) {
  auto old = state.findings.find(id);
  bool isNew = old == state.findings.end();
  bool isBack = !isNew && old->second.state == "fixed" && !report.finding.flaky;
  bool isUnlisted = !isNew && old->second.finding.known &&
                    !report.finding.known && !report.finding.flaky;
  if (!isNew && !isBack && !isUnlisted &&
      llvm::sys::fs::exists(old->second.file) &&
      !old->second.isImprovedBy(report.finding, report.ops))
    return Error::success();
  // The file comes first, so that the database never names one that is missing.
  if (Error error = store.saveFiles(
          id, {formatCase(report.testCase), report.before, report.after}))
    return error;
  Entry &entry = state.findings[id];
  if (isNew)
    entry = {.firstSeconds = seconds,
             .foundAt = std::time(nullptr),
             .file = store.caseFileOf(id)};
  if (isBack)
    markState(entry, "back");
  entry.finding = report.finding;
  entry.finding.id = id;
  entry.ops = report.ops;
  if (isNew || isBack || isUnlisted)
    news.push_back(id);
  return Error::success();
}

Error Ledger::sight(const Report &seen, llvm::StringRef generator,
                    double seconds, std::vector<Report> &queue) {
  const Finding &finding = seen.finding;
  std::string id = entryIdOf(finding);
  Sightings &own = sightings[finding.id];
  ++own.hits;
  // A known bug is stored as it comes, and reduced if there is time.
  bool isFirst = !state.findings.contains(id);
  if (finding.known && (isFirst || state.findings[id].state == "fixed"))
    if (Error error = keep(id, seen, seconds))
      return error;

  auto found = state.findings.find(id);
  const Entry *entry = found == state.findings.end() ? nullptr : &found->second;
  bool stands = entry && entry->state != "fixed" &&
                (finding.known || !entry->finding.known);
  std::string shape = llvm::join_items('/', generator, finding.pass, finding.op,
                                       nameOf(finding.symptom));
  if (stands && own.shapes.insert(shape).second)
    if (Error error = store.saveOtherCase(id, formatCase(seen.testCase)))
      return error;
  if (own.waiting > 0 && !finding.known) {
    ++own.waiting;
    return Error::success();
  }
  // Look again at ever longer intervals while there may be a better case. What
  // has not been shown twice yet fails no gate, so that comes sooner.
  bool isDue = llvm::isPowerOf2_64(own.hits);
  bool isRarelyDue = isDue && llvm::Log2_64(own.hits) % 2 == 0;
  bool wantsTriage;
  if (!stands)
    wantsTriage = entry ? isDue || own.hits == 1 : isRarelyDue;
  else if (entry->finding.flaky && !finding.known)
    wantsTriage = finding.kind == Kind::Hang ? isRarelyDue : isDue;
  else
    wantsTriage = isRarelyDue && finding.kind != Kind::Hang &&
                  (isFirst || entry->ops > smallEnough ||
                   !llvm::sys::fs::exists(entry->file));
  if (wantsTriage)
    queue.push_back(seen);
  if (!wantsTriage || finding.known) {
    if (entry)
      ++run.hits[id];
    return Error::success();
  }
  own.waiting = 1;
  own.firstSeconds = seconds;
  own.generator = generator;
  // `settle` keeps this case.
  own.shapes.insert(shape);
  // A rare bug may not come again, and its reduction can take a minute.
  return writeFile(waitingFileOf(finding), formatCase(seen.testCase));
}

void Ledger::release(const Report &original) const {
  std::remove(waitingFileOf(original.finding).c_str());
}

llvm::Expected<std::vector<Report>> Ledger::recover(Assessor &assessor,
                                                    double seconds) {
  std::vector<Report> queue;
  std::string folder = store.pathOf("waiting");
  if (!llvm::sys::fs::is_directory(folder))
    return queue;
  auto files = listCaseFiles(folder);
  if (!files)
    return files.takeError();
  for (const std::string &file : *files) {
    if (auto shown = assessFile(assessor, file))
      for (const Finding &finding : shown->second.findings)
        if (Error error = sight(unreduced(shown->first, finding, assessor), "",
                                seconds, queue))
          return error;
    auto own = sightings.find(llvm::sys::path::stem(file).str());
    if (own == sightings.end() || own->second.waiting == 0)
      std::remove(file.c_str());
  }
  return queue;
}

Error Ledger::keepUnchecked(const ExaminedCase &examined) {
  if (examined.failure.empty() || failuresSaved == maxFailuresSaved)
    return Error::success();
  std::string path =
      store.pathOf("unchecked/" + llvm::Twine(failuresSaved++) + ".mlir");
  if (firstFailure.empty())
    firstFailure = examined.failure + "\nThe case is " + path;
  return writeFile(path, formatCase(*examined.testCase));
}

llvm::Expected<std::vector<Report>> Ledger::book(const ExaminedCase &examined,
                                                 double seconds) {
  const Outcome &outcome = examined.outcome;
  run.tallies[examined.generator].add(outcome);

  std::vector<Report> toTriage;
  std::vector<Setback> setbacks;
  for (const Report &seen : examined.sightings) {
    setbacks.push_back(
        setbackOf(seen.finding, seen.testCase, examined.features));
    if (outcome.executed.compared)
      setbacks.back().severity *= costOfFinding;
    if (Error error = sight(seen, examined.generator, seconds, toTriage))
      return error;
  }
  if (outcome.verdict == Verdict::Refused ||
      outcome.verdict == Verdict::Inconclusive)
    setbacks.push_back(
        {outcome.reason, outcome.pass, outcome.op, severityOfRefusal});

  state.steering[examined.generator].observe(examined.features, setbacks);
  if (Error error = keepUnchecked(examined))
    return error;
  return toTriage;
}

Error Ledger::settle(const Report &original, const Report &reduced) {
  Sightings &own = sightings[original.finding.id];
  uint64_t hits = std::exchange(own.waiting, 0);
  if (reduced.isOnlySlow) {
    if (!own.generator.empty())
      run.tallies[own.generator].counts["slow/" + reduced.finding.pass] += hits;
    Case slow = original.testCase;
    slow.history = {};
    return writeFile(store.pathOf("slow/" + original.finding.id + ".mlir"),
                     formatCase(slow));
  }
  // A known bug's first case stands, if a brisk reduction has lost it.
  if (original.finding.known && reduced.finding.flaky)
    return Error::success();
  std::string id = entryIdOf(reduced.finding);
  if (Error error = keep(id, reduced, own.firstSeconds))
    return error;
  aliases[original.finding.id] = id;
  run.hits[id] += hits;
  return store.saveOtherCase(id, formatCase(original.testCase));
}

} // namespace phifuzz
