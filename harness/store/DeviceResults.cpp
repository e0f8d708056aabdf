#include "harness/store/DeviceResults.h"

#include "core/CaseFormat.h"
#include "core/Errors.h"
#include "core/Files.h"
#include "harness/store/Suspects.h"
#include "harness/triage/Identity.h"
#include "runner/bundle/Files.h"
#include "runner/client/Connection.h"

#include "llvm/Support/FileSystem.h"

#include <ctime>

namespace fs = llvm::sys::fs;
using llvm::Error;

namespace phifuzz {
namespace {

/// Stands where a generator's name does in a campaign's counts.
constexpr const char *tallyName = "bundle";

std::vector<Evidence> evidenceOf(llvm::ArrayRef<bundle::Line> lines) {
  std::vector<Evidence> evidence;
  for (const bundle::Line &line : lines)
    evidence.push_back({line.label, line.text});
  return evidence;
}

/// Books the outcomes of one session.
class Booking {
public:
  Booking(const bundle::Session &session, Store &store, CampaignState &state)
      : session(session), driver(runner::shortName(session.device)),
        store(store), state(state), run(state.runs[session.id]) {}

  uint64_t casesBooked() { return run.tallies[tallyName]["cases"]; }
  Error book(const bundle::Outcome &outcome, const std::string &suspect);

private:
  void count(const bundle::Outcome &outcome);
  Error bookDriverBug(const bundle::Outcome &outcome, Kind kind,
                      const std::string &suspect);
  Error bookConfirmation(const bundle::Outcome &outcome);
  std::string idOf(const Finding &finding,
                   const bundle::Subject &subject) const;
  Error addFinding(Finding finding, const bundle::Subject &subject);

  const bundle::Session &session;
  std::string driver;
  Store &store;
  CampaignState &state;
  Run &run;
};

void Booking::count(const bundle::Outcome &outcome) {
  Outcome counted{.verdict = Verdict::Finding};
  if (outcome.verdict == bundle::Verdict::Agrees)
    counted.verdict = Verdict::Ok;
  if (outcome.verdict >= bundle::Verdict::Skipped)
    counted = {.verdict = Verdict::Inconclusive,
               .reason = driver + ": " + outcome.summary};
  if (outcome.verdict != bundle::Verdict::Skipped)
    counted.executed.drivers = {driver};
  run.tallies[tallyName].add(counted);
  run.seconds += outcome.milliseconds / 1e3;
}

/// The id that the case itself records for such a finding, as a campaign's or a
/// listed one does. Otherwise no experiment can tell whether it is known.
std::string Booking::idOf(const Finding &finding,
                          const bundle::Subject &subject) const {
  History history =
      llvm::expectedToOptional(parseCase(subject.text, subject.name))
          .value_or(Case())
          .history;
  if (!history.id.empty() && history.finds == nameOf(finding.kind) &&
      history.driver == (finding.inDriver ? driver : ""))
    return history.id;
  std::string id = identify(finding);
  // Such a place may be stored under the id of an earlier release.
  for (const auto &[stored, entry] : state.findings)
    if (history.id.empty() && !history.finds.empty() &&
        identify(entry.finding) == id)
      return stored;
  while (llvm::is_contained(session.origin.knownIds, id))
    id = idOfText(id);
  return id;
}

Error Booking::addFinding(Finding finding, const bundle::Subject &subject) {
  std::string id = finding.id = idOf(finding, subject);
  ++run.hits[id];
  auto [found, isNew] = state.findings.try_emplace(id);
  Entry &entry = found->second;
  finding.known = isNew ? llvm::is_contained(session.origin.knownIds, id)
                        : entry.finding.known;
  if (isNew)
    entry = {.firstSeconds = run.seconds,
             .foundAt = std::time(nullptr),
             .file = store.caseFileOf(id)};
  // A compiler's bug may have been fixed since the bundle was made.
  if (entry.state == "fixed" && finding.inDriver) {
    entry.state = "back";
    entry.changedAt = std::time(nullptr);
  }
  // The campaign's own case of a compiler's bug has its IR beside it.
  if (!isNew && !(finding.inDriver && entry.isImprovedBy(finding, subject.ops)))
    return Error::success();
  entry.finding = finding;
  entry.ops = subject.ops;
  llvm::Expected<Case> testCase = parseCase(subject.text, subject.name);
  if (!testCase)
    return testCase.takeError();
  if (finding.inDriver)
    testCase->history = {
        .finds = nameOf(finding.kind).str(), .driver = driver, .id = id};
  return store.saveFiles(id, {.testCase = formatCase(*testCase)});
}

Error Booking::bookDriverBug(const bundle::Outcome &outcome, Kind kind,
                             const std::string &suspect) {
  Finding finding{.kind = kind,
                  .inDriver = true,
                  .pass = driver,
                  .op = suspect.starts_with("spirv.") ? suspect : "",
                  .cause = suspect,
                  .summary = outcome.summary,
                  .evidence = evidenceOf(outcome.evidence)};
  const job::Device &device = session.device;
  finding.evidence.push_back(
      {"device", device.name + " [" + device.driver + "]"});
  finding.evidence.push_back(
      {"rerun",
       "phifuzz-vulkan " + quoteForShell(session.bundle) + " --device " +
           quoteForShell(driver) +
           llvm::formatv(" --from {0} --to {0}", outcome.number).str()});
  return addFinding(finding, outcome.subject);
}

Error Booking::bookConfirmation(const bundle::Outcome &outcome) {
  const bundle::Miscompilation &bug = outcome.subject.miscompilation;
  Finding finding{.pass = bug.pass,
                  .pattern = bug.pattern,
                  .op = bug.op,
                  .cause = bug.cause,
                  .summary = bug.summary,
                  .evidence = evidenceOf(bug.evidence)};
  std::string id = idOf(finding, outcome.subject);
  // Only reduction would tell which bug such a case has.
  if (!state.findings.contains(id) && !hasNamedPattern(finding) &&
      outcome.subject.soleSuspect.empty())
    return Error::success();
  if (Error error = addFinding(finding, outcome.subject))
    return error;

  constexpr llvm::StringLiteral confirmed = "confirmed: ";
  bool confirms = outcome.verdict == bundle::Verdict::Confirms;
  Evidence line{"on " + driver, (confirms ? "" : "not ") + confirmed.str() +
                                    outcome.summary + ", in " +
                                    outcome.subject.name};
  std::vector<Evidence> &lines = state.findings[id].finding.evidence;
  auto earlier = std::ranges::find(lines, line.label, &Evidence::label);
  if (earlier == lines.end())
    lines.push_back(line);
  else if (confirms && !earlier->text.starts_with(confirmed))
    *earlier = line;
  return Error::success();
}

Error Booking::book(const bundle::Outcome &outcome,
                    const std::string &suspect) {
  count(outcome);
  switch (outcome.verdict) {
  case bundle::Verdict::Differs:
    return bookDriverBug(outcome, Kind::WrongResult, suspect);
  case bundle::Verdict::Crashes:
    return bookDriverBug(outcome, Kind::Crash, suspect);
  case bundle::Verdict::Hangs:
    return bookDriverBug(outcome, Kind::Hang, suspect);
  case bundle::Verdict::Confirms:
  case bundle::Verdict::DoesNotConfirm:
    return bookConfirmation(outcome);
  default:
    return Error::success();
  }
}

} // namespace

llvm::Expected<std::vector<std::string>>
DeviceResults::find(const std::string &path) {
  if (fs::is_regular_file(path))
    return std::vector{path};
  std::vector<std::string> files;
  if (fs::exists(path + "/campaign.sqlite"))
    return files;
  for (const std::string &folder : {path, path + "/" + bundle::resultsFolder}) {
    std::error_code code;
    for (fs::directory_iterator entry(folder, code), end; entry != end && !code;
         entry.increment(code))
      if (entry->path().ends_with(bundle::resultsExtension))
        files.push_back(entry->path());
  }
  if (files.empty() && fs::exists(path + "/" + bundle::casesFile))
    return badInput(path +
                    ": this bundle has no results; run phifuzz-vulkan on it");
  std::ranges::sort(files);
  return files;
}

llvm::Expected<DeviceResults> DeviceResults::read(const std::string &path) {
  DeviceResults results;
  bundle::Reading reading =
      bundle::readResults(path, results.session, [&](bundle::Outcome &outcome) {
        results.outcomes.push_back(std::move(outcome));
        return true;
      });
  if (reading.status == bundle::Reading::Unreadable)
    return badInput(reading.problem);
  results.isWhole = reading.status == bundle::Reading::Whole;
  return results;
}

Error DeviceResults::mergeInto(Store &store, CampaignState &state) const {
  if (state.toolchain.empty()) {
    state.toolchain = session.origin.toolchain;
    state.buildStamp = session.origin.buildStamp;
    state.replayOptions = session.origin.replayOptions;
  }
  Booking booking(session, store, state);
  uint64_t booked = booking.casesBooked();
  if (booked >= outcomes.size())
    return Error::success();
  std::vector<std::string> suspects = findSuspects(outcomes);
  for (size_t i = booked; i < outcomes.size(); ++i)
    if (Error error = booking.book(outcomes[i], suspects[i]))
      return error;
  state.runs[session.id].sample(state.findings.size(),
                                state.explored.blocks.count());
  return Error::success();
}

} // namespace phifuzz
