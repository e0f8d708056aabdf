#include "harness/cli/Commands.h"

#include "core/Files.h"
#include "core/Release.h"
#include "harness/examine/Behaviour.h"
#include "harness/report/Json.h"
#include "harness/report/Text.h"
#include "harness/sandbox/Child.h"
#include "harness/sandbox/Sandbox.h"
#include "harness/triage/Sides.h"
#include "harness/triage/Triage.h"

using llvm::Error;

namespace phifuzz::cli {
namespace {

/// The kind that a case's history promises on a release, or the empty string
/// for none. Nothing if the history does not cover that release.
std::optional<std::string> promisedKind(const History &history,
                                        unsigned release) {
  if (llvm::is_contained(history.releases, release))
    return history.finds;
  if (history.finds.empty() || (history.fixed && release >= *history.fixed))
    return "";
  if (history.releases.empty())
    return history.finds;
  return std::nullopt;
}

class Checker {
public:
  Checker(const Options &options, Assessor &assessor)
      : options(options), assessor(assessor), sandbox(assessor.sandbox),
        out(options.json ? llvm::errs() : llvm::outs()) {
    summary.toolchain = sandbox.toolchain().name();
    summary.results.emplace();
  }

  /// Goes on after an error, which counts towards `status`.
  void checkPath(const std::string &path);

  Summary summary;
  ExitStatus status = ExitDone;

private:
  void raise(ExitStatus other) { status = std::max(status, other); }
  Error checkFile(const std::string &file);
  Error checkCase(const Case &testCase);
  llvm::Expected<Outcome> assess(const Case &testCase);
  void record(const Case &testCase, const Finding &finding);
  void compareWithHistory(const Case &testCase, const Outcome &outcome);
  void say(const Case &testCase, const llvm::Twine &text);

  const Options &options;
  Assessor &assessor;
  Sandbox &sandbox;
  llvm::raw_ostream &out;
};

void Checker::say(const Case &testCase, const llvm::Twine &text) {
  out << printable(
             (testCase.file + ":" + llvm::Twine(testCase.line) + ": " + text)
                 .str())
      << '\n';
}

llvm::Expected<Outcome> Checker::assess(const Case &testCase) {
  auto once = [&] {
    // An earlier file must not change what this one does.
    assessor.precedents->rest();
    return assessor.assess(testCase, Effort::full());
  };
  llvm::Expected<Outcome> outcome = once();
  if (!outcome)
    return outcome;
  // A pass on a kind of op that the program lacks does nothing, in silence.
  Pipeline asked = llvm::cantFail(options.pipelineChoice()).userPasses();
  auto ran = [](const PassRecord &pass) {
    return pass.effect != PassEffect::NotRun;
  };
  for (const PassRecord &pass : outcome->passes)
    if (!ran(pass) && testCase.invalid.empty() &&
        (llvm::none_of(outcome->passes, ran) ||
         std::ranges::find(asked, pass.name, &PassStep::name) != asked.end()))
      giveUp(*outcome, Verdict::Inconclusive,
             pass.name + " did not run: the program has no op that it is "
                         "nested in");

  // What cannot be shown twice fails no gate. A hang has been shown twice.
  auto isInDoubt = [&](const Finding &finding) {
    return !options.failOn.empty() && finding.kind != Kind::Hang &&
           (!finding.known || options.failOn == "any");
  };
  if (llvm::none_of(outcome->findings, isInDoubt))
    return outcome;
  Outcome second = llvm::expectedToOptional(once()).value_or(Outcome());
  for (Finding &finding : outcome->findings)
    finding.flaky |= isInDoubt(finding) &&
                     std::ranges::find(second.findings, finding.id,
                                       &Finding::id) == second.findings.end();
  return outcome;
}

void Checker::record(const Case &testCase, const Finding &finding) {
  Entry entry{.finding = finding,
              .file = testCase.file,
              .ops = countCaseOps(sandbox, testCase, finding)};
  if (!options.json)
    printFinding(out, finding.id, entry, "");
  ++summary.findings.insert({finding.id, entry}).first->second.count;
  summary.results->back().findings.push_back(finding.id);
  if (!options.expected &&
      (options.failOn.empty() || entry.failsGate(options.failOn == "new")))
    raise(ExitFinding);
}

void Checker::compareWithHistory(const Case &testCase, const Outcome &outcome) {
  unsigned release = sandbox.toolchain().release();
  std::optional<std::string> promised = promisedKind(testCase.history, release);
  if (!promised)
    return say(testCase, "not judged: the case says nothing of release " +
                             formatRelease(release));
  const std::string &driver = testCase.history.driver;
  if (!driver.empty() && !llvm::is_contained(outcome.executed.drivers, driver))
    return say(testCase, "not judged: it did not run on " + driver);
  auto isPromised = [&](const Finding &finding) {
    return nameOf(finding.kind) == *promised;
  };
  if (promised->empty() ? outcome.findings.empty()
                        : llvm::any_of(outcome.findings, isPromised))
    return say(testCase, "as expected");
  raise(ExitFinding);
  if (promised->empty())
    say(testCase, "UNEXPECTED: it should have no finding");
  else if (outcome.verdict == Verdict::Ok)
    say(testCase,
        "UNEXPECTED: " + (driver.empty() ? summary.toolchain : driver) +
            " has fixed this " + *promised);
  else
    say(testCase, "UNEXPECTED: it should show " + *promised);
}

Error Checker::checkCase(const Case &testCase) {
  llvm::Expected<Outcome> outcome = assess(testCase);
  if (!outcome) {
    if (!options.expected ||
        promisedKind(testCase.history, sandbox.toolchain().release()))
      return outcome.takeError();
    // A release that the case does not cover need not be able to read it.
    outcome = Outcome{.verdict = Verdict::Refused,
                      .reason = llvm::toString(outcome.takeError())};
  }
  summary.tallies[""].add(*outcome);
  summary.results->push_back({testCase.file,
                              testCase.line,
                              outcome->verdict,
                              outcome->reason,
                              outcome->oracles,
                              {},
                              testCase.pipeline});
  for (const Finding &finding : outcome->findings)
    record(testCase, finding);
  if (!outcome->slowPass.empty())
    say(testCase, "slow: " + outcome->slowPass +
                      " takes longer than --timeout, but finishes");

  bool isUndecided = outcome->verdict == Verdict::Refused ||
                     outcome->verdict == Verdict::Inconclusive;
  if (!options.json && outcome->verdict != Verdict::Finding)
    say(testCase,
        nameOf(outcome->verdict) + ": " +
            (isUndecided ? outcome->reason
                         : "checked by " + llvm::join(outcome->oracles, ", ")) +
            "\n  pipeline    " + testCase.pipeline +
            (isUndecided || outcome->passes.empty()
                 ? ""
                 : ": " + describePasses(outcome->passes)));
  if (auto lent =
          borrowedSteps(sandbox.toolchain(), testCase.pipeline,
                        llvm::is_contained(outcome->oracles, "validator"));
      !lent.empty() && outcome->verdict != Verdict::Finding)
    say(testCase, "note: the linked MLIR ran what the tool lacks: " +
                      llvm::join(lent, ", "));
  if (options.expected)
    compareWithHistory(testCase, *outcome);
  if (options.strict && isUndecided)
    raise(ExitFinding);
  out.flush();
  return Error::success();
}

Error Checker::checkFile(const std::string &file) {
  std::vector<Omission> omissions;
  auto cases = options.load(file, sandbox, &omissions);
  if (!cases)
    return cases.takeError();
  for (const auto &[kind, line, reason] : omissions)
    if (kind == Omission::Skipped)
      say({.file = file, .line = line}, "skipped: " + reason);
    else
      raise(complain(badInput(file + ":" + llvm::Twine(line) + ": " + reason)));
  for (const Case &testCase : *cases)
    if (Error error = checkCase(testCase))
      raise(complain(std::move(error)));
  return Error::success();
}

void Checker::checkPath(const std::string &path) {
  auto files = listCaseFiles(path);
  if (!files)
    return raise(complain(files.takeError()));
  if (files->empty())
    return raise(complain(badInput(path + ": the folder holds no .mlir file")));
  for (const std::string &file : *files)
    if (Error error = checkFile(file))
      raise(complain(std::move(error)));
}

} // namespace

Status checkCommand(const Options &options) {
  if (!options.dump.empty())
    return checkDumpCommand(options);
  if (Error error = options.pipelineChoice().takeError())
    return error;
  std::unique_ptr<Sandbox> sandbox;
  if (Error error = options.createSandbox().moveInto(sandbox))
    return error;
  llvm::Expected<Assessor> assessor = options.assessorOf(*sandbox);
  if (!assessor)
    return assessor.takeError();
  Stopwatch stopwatch;
  Checker checker(options, *assessor);
  for (const std::string &path : options.paths)
    checker.checkPath(path);

  assessor->precedents->rest();
  reapDescendants();
  Summary &summary = checker.summary;
  summary.seconds = stopwatch.seconds();
  summary.cpuSeconds = stopwatch.cpuSeconds();
  if (options.json)
    printJson(llvm::outs(), summary);
  else if (summary.results->size() > 1)
    llvm::outs() << describeVerdicts(summary.total()) << '\n';
  Tally total = summary.total();
  if (!options.failOn.empty() && checker.status == ExitDone &&
      total[Verdict::Ok] + total[Verdict::Finding] == 0)
    return broken("no case was checked, so --fail-on has nothing to judge");
  return checker.status;
}

} // namespace phifuzz::cli
