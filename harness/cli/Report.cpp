#include "harness/cli/Commands.h"

#include "harness/report/CoverageReport.h"
#include "harness/report/Html.h"
#include "harness/report/Interchange.h"
#include "harness/report/Json.h"
#include "harness/report/Text.h"
#include "harness/store/Store.h"

#include "llvm/ADT/StringSwitch.h"

namespace phifuzz::cli {

Status reportCommand(const Options &options) {
  llvm::Expected<CampaignState> state = Store::read(options.paths.front());
  if (!state)
    return state.takeError();
  if (options.format == "coverage" && !options.json) {
    printCoverage(llvm::outs(), state->explored);
    return ExitDone;
  }
  auto *print = llvm::StringSwitch<decltype(&printJson)>(
                    options.json ? "json" : options.format)
                    .Case("json", printJson)
                    .Case("html", printHtml)
                    .Case("junit", printJunit)
                    .Case("sarif", printSarif)
                    .Default(printCampaign);
  print(llvm::outs(), state->summarize());
  return ExitDone;
}

} // namespace phifuzz::cli
