#include "harness/cli/Commands.h"

#include "core/CaseFormat.h"
#include "core/Files.h"
#include "harness/examine/Sandbox.h"
#include "harness/report/Text.h"
#include "harness/triage/Identity.h"
#include "harness/triage/Triage.h"

namespace phifuzz::cli {

Status reduceCommand(const Options &options) {
  const std::string &file = options.paths.front();
  std::unique_ptr<Sandbox> sandbox;
  if (llvm::Error error = options.createSandbox().moveInto(sandbox))
    return error;
  auto cases = options.load(file, *sandbox);
  if (!cases)
    return cases.takeError();

  for (const Case &testCase : *cases) {
    llvm::Expected<Outcome> outcome =
        sandbox->examine(testCase, Effort::full());
    if (!outcome)
      return outcome.takeError();
    if (outcome->findings.empty())
      continue;
    unsigned opsBefore =
        countCaseOps(*sandbox, testCase, outcome->findings.front());
    Report report = triage(*sandbox, testCase, outcome->findings.front());
    if (options.out == "-")
      llvm::outs() << formatCase(report.testCase);
    else if (llvm::Error error =
                 writeFile(options.out, formatCase(report.testCase)))
      return error;
    llvm::errs() << printable(
        llvm::formatv("{0}: {1} ops of {2} are left: {3}: {4} ({5}{6})\n",
                      options.out, report.ops, opsBefore,
                      nameOf(report.finding.kind), headline(report.finding),
                      identify(report.finding),
                      report.finding.flaky ? ", flaky" : "")
            .str());
    return ExitDone;
  }
  return badInput(file + ": there is no finding to reduce");
}

} // namespace phifuzz::cli
