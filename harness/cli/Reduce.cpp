#include "harness/cli/Commands.h"

#include "core/CaseFormat.h"
#include "core/Files.h"
#include "harness/report/Text.h"
#include "harness/triage/Triage.h"

#include "llvm/Support/FileSystem.h"

#include <csignal>

namespace fs = llvm::sys::fs;
using llvm::Error;

namespace phifuzz::cli {
namespace {

volatile std::sig_atomic_t interruption = 0;

/// Tells how a reduction goes, and keeps its best case where a kill leaves it.
class Watch {
public:
  Watch(const Options &options, Sandbox &sandbox, const Finding &finding)
      : out(options.out), sandbox(sandbox), finding(finding),
        // A pipe would get one case after the other, and the input must last
        // until there is a result.
        savesEarly(out != "-" &&
                   (!fs::exists(out) || fs::is_regular_file(out)) &&
                   !fs::equivalent(out, options.paths.front())) {}

  /// Whether to go on.
  bool attempted(const Case &candidate, bool isKept) {
    constexpr double secondsBetweenSaves = 0.5, secondsBetweenLines = 5;
    ++attempts;
    if (isKept)
      best = candidate;
    hasNews |= isKept;
    double now = stopwatch.seconds();
    if (savesEarly && hasNews && now - lastSave > secondsBetweenSaves) {
      lastSave = now;
      hasNews = false;
      // The last write reports what is wrong with the file.
      llvm::consumeError(writeFile(out, formatCase(*best)));
    }
    if (now - lastLine > secondsBetweenLines) {
      lastLine = now;
      llvm::errs() << llvm::formatv("phifuzz: {0:f0} s, {1} attempts", now,
                                    attempts);
      if (best)
        llvm::errs() << ", " << countCaseOps(sandbox, *best, finding)
                     << " ops are left";
      llvm::errs() << '\n';
    }
    return !interruption;
  }

private:
  std::string out;
  Sandbox &sandbox;
  const Finding &finding;
  bool savesEarly;
  std::optional<Case> best;
  bool hasNews = false;
  uint64_t attempts = 0;
  Stopwatch stopwatch;
  double lastSave = 0, lastLine = 0;
};

Status reduceCase(const Options &options, Assessor &assessor,
                  const Case &testCase, const Finding &finding) {
  unsigned opsBefore = countCaseOps(assessor.sandbox, testCase, finding);
  // A second signal ends the program at once.
  for (int number : {SIGINT, SIGTERM})
    std::signal(number, [](int caught) {
      interruption = caught;
      std::signal(caught, SIG_DFL);
    });
  Watch watch(options, assessor.sandbox, finding);
  Report report =
      triage(assessor, testCase, finding,
             {.onAttempt = std::bind_front(&Watch::attempted, &watch)});
  if (options.out == "-")
    llvm::outs() << formatCase(report.testCase);
  else if (Error error = writeFile(options.out, formatCase(report.testCase)))
    return error;
  llvm::errs() << printable(
      llvm::formatv("{0}: {1} ops of {2} are left{7}: {3}: {4} ({5}{6})\n",
                    options.out, report.ops, opsBefore,
                    nameOf(report.finding.kind), headline(report.finding),
                    report.finding.id, report.finding.flaky ? ", flaky" : "",
                    interruption ? " so far" : "")
          .str());
  if (interruption) {
    llvm::outs().flush();
    assessor.precedents->rest();
    std::raise(interruption);
  }
  return ExitDone;
}

} // namespace

Status reduceCommand(const Options &options) {
  if (!options.test.empty())
    return reduceByTestCommand(options);
  const std::string &file = options.paths.front();
  std::unique_ptr<Sandbox> sandbox;
  if (Error error = options.createSandbox().moveInto(sandbox))
    return error;
  llvm::Expected<Assessor> assessor = options.assessorOf(*sandbox);
  if (!assessor)
    return assessor.takeError();
  auto cases = options.load(file, *sandbox);
  if (!cases)
    return cases.takeError();

  std::optional<std::pair<const Case *, Finding>> old;
  for (const Case &testCase : *cases) {
    llvm::Expected<Outcome> outcome =
        assessor->assess(testCase, Effort::full());
    if (!outcome)
      return outcome.takeError();
    for (const Finding &finding : outcome->findings) {
      if (!finding.known)
        return reduceCase(options, *assessor, testCase, finding);
      if (!old)
        old = {&testCase, finding};
    }
    // Only a regression is worth passing over a case for.
    if (old && !options.baseline.isGiven())
      break;
  }
  if (!old)
    return badInput(file + ": there is no finding to reduce");
  if (options.baseline.isGiven())
    llvm::errs() << "phifuzz: note: this is no regression; the bug is known\n";
  return reduceCase(options, *assessor, *old->first, old->second);
}

} // namespace phifuzz::cli
