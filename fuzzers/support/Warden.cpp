#include "fuzzers/support/Warden.h"

#include "core/Errors.h"
#include "core/Files.h"
#include "core/Wire.h"
#include "harness/coverage/Coverage.h"
#include "harness/report/Text.h"
#include "harness/sandbox/Sandbox.h"

#include <csignal>

namespace phifuzz::fuzzers {
namespace {

/// The token of a failure that is no finding about the compiler.
constexpr llvm::StringLiteral ownFailure = "phifuzz";

struct Ruling {
  std::vector<uint64_t> features;
  Admission admission = StaysOutOfCorpus;
  /// These two are empty unless the case stops the target.
  std::string token;
  std::string report;

  friend void fields(auto &visit, Ruling &x) {
    visit(x.features, x.admission, x.token, x.report);
  }
};

/// The side of a `Warden` that is in the fork.
class Court {
public:
  Court(const Arguments &arguments, Judge &judge)
      : arguments(arguments), judge(judge) {}

  llvm::Error open();
  Ruling hear(const Case &testCase);

private:
  std::string saveAndDescribe(const Report &report) const;

  const Arguments &arguments;
  Judge &judge;
  std::unique_ptr<Sandbox> sandbox;
};

llvm::Error Court::open() {
  // libFuzzer brings a sanitizer's runtime, whose report of a crash would give
  // it another id than a campaign does.
  dropCrashHandlers();
  if (llvm::Error error =
          Sandbox::create(arguments.toolchain, {"none"}).moveInto(sandbox))
    return error;
  if (llvm::Error error = judge.prepare(*sandbox, arguments))
    return error;
  for (const std::string &limitation : sandbox->startCoverage()->limitations)
    llvm::errs() << "phifuzz: note: " << limitation << '\n';
  return llvm::Error::success();
}

std::string Court::saveAndDescribe(const Report &report) const {
  std::string id = report.finding.id;
  Judge::Exhibit exhibit = judge.exhibit(report);
  std::string path =
      arguments.artifactPrefix + "finding-" + id + exhibit.extension.str();
  std::string text;
  llvm::raw_string_ostream out(text);
  printFinding(out, id, {.finding = report.finding, .file = path},
               exhibit.command + quoteForShell(path));
  if (llvm::Error error = writeFile(path, exhibit.contents))
    out << "The case is not saved: " << llvm::toString(std::move(error));
  return text;
}

Ruling Court::hear(const Case &testCase) {
  Reach reach;
  llvm::Expected<Outcome> outcome = judge.examine(*sandbox, testCase, reach);
  if (!outcome) {
    Problem problem = takeProblem(outcome.takeError());
    // As in a campaign, a program that MLIR does not accept is a refusal.
    if (problem.status == ExitBadInput)
      return {};
    return {.token = ownFailure.str(), .report = printable(problem.message)};
  }

  for (const Finding &finding : outcome->findings) {
    std::optional<Report> report = judge.weigh(testCase, finding);
    if (!report)
      continue;
    std::string text = saveAndDescribe(*report);
    if (!report->finding.flaky)
      return {.token = report->finding.id, .report = text};
    // libFuzzer could neither replay nor minimize its input.
    llvm::errs() << "phifuzz: note: this does not repeat: " << text;
  }
  // Most mutants of a known bug's case would meet that bug again.
  if (!outcome->findings.empty())
    return {};
  llvm::append_range(reach.firings, reach.newBlocks);
  return {.features = std::move(reach.firings), .admission = MayJoinCorpus};
}

} // namespace

void dropCrashHandlers() {
  for (int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGILL, SIGFPE, SIGTRAP})
    std::signal(signal, SIG_DFL);
}

llvm::Expected<Warden> Warden::start(const Arguments &arguments, Judge &judge) {
  Court court(arguments, judge);
  auto serve = [&](llvm::StringRef request) {
    return request.empty()
               ? ""
               : wire::encode(court.hear(wire::decode<Case>(request)));
  };
  auto child = Child::start([&] { exitOnError(court.open()); }, serve);
  if (!child)
    return child.takeError();
  // Waiting here keeps the start out of the first input's time.
  (*child)->send("");
  if ((*child)->receive())
    return Warden(std::move(*child));
  int status = (*child)->stop();
  // The fork has said what is wrong.
  if (WIFEXITED(status))
    std::_Exit(WEXITSTATUS(status));
  return broken("the process that runs the compiler died as it started");
}

Admission Warden::run(const Case &testCase) const {
  child->send(wire::encode(testCase));
  std::optional<std::string> reply = child->receive();
  if (!reply)
    fail(ownFailure, "the process that watches the compiler has died");
  auto ruling = wire::decode<Ruling>(*reply);
  if (!ruling.token.empty())
    fail(ruling.token, ruling.report);
  for (uint64_t feature : ruling.features)
    noteFeature(feature);
  return ruling.admission;
}

} // namespace phifuzz::fuzzers
