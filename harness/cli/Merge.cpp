#include "harness/cli/Commands.h"

#include "harness/campaign/Merge.h"
#include "harness/report/Html.h"
#include "harness/report/Text.h"

namespace phifuzz::cli {

static llvm::Error mergeOne(const std::string &folder, Store &store,
                            CampaignState &state) {
  llvm::Expected<CampaignState> other = Store::read(folder);
  if (!other)
    return other.takeError();
  if (!state.toolchain.empty() && !other->toolchain.empty() &&
      other->toolchain != state.toolchain)
    return badInput(folder + ": its ids are those of " + other->toolchain +
                    ", not of " + state.toolchain);
  CampaignState merged = state;
  if (llvm::Error error = mergeInto(store, merged, *other))
    return error;
  state = std::move(merged);
  return mergeCorpora(store, folder);
}

Status mergeCommand(const Options &options) {
  auto store = Store::openToWrite(options.out);
  if (!store)
    return store.takeError();
  llvm::Expected<CampaignState> state = (*store)->load();
  if (!state)
    return state.takeError();
  // A shard that never started must not cost the work of the others.
  ExitStatus status = ExitDone;
  for (const std::string &folder : options.paths)
    if (llvm::Error error = mergeOne(folder, **store, *state))
      status = std::max(status, complain(std::move(error)));
  if (llvm::Error error = (*store)->save(*state))
    return error;
  Summary summary = state->summarize();
  if (llvm::Error error = writeHtmlReport(options.out, summary))
    return error;
  llvm::errs() << printable(options.out) << ": " << summary.findings.size()
               << " findings in " << describeVerdicts(summary.total()) << '\n';
  return status;
}

} // namespace phifuzz::cli
