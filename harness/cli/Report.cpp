#include "harness/cli/Commands.h"

#include "harness/campaign/Store.h"
#include "harness/report/Json.h"
#include "harness/report/Text.h"

namespace phifuzz::cli {

Status reportCommand(const Options &options) {
  auto store = Store::openToRead(options.paths.front());
  if (!store)
    return store.takeError();
  llvm::Expected<CampaignState> state = (*store)->load();
  if (!state)
    return state.takeError();
  if (options.json || options.format == "json")
    printJson(llvm::outs(), state->summary);
  else
    printCampaign(llvm::outs(), state->summary, "");
  return ExitDone;
}

} // namespace phifuzz::cli
