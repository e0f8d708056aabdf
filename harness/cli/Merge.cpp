#include "harness/cli/Commands.h"

#include "harness/report/Html.h"
#include "harness/report/Text.h"
#include "harness/store/DeviceResults.h"
#include "harness/store/Merge.h"

#include "llvm/Support/FileSystem.h"

namespace phifuzz::cli {

static llvm::Error checkToolchain(const std::string &path,
                                  const std::string &toolchain,
                                  const CampaignState &state) {
  if (state.toolchain.empty() || toolchain.empty() ||
      toolchain == state.toolchain)
    return llvm::Error::success();
  return badInput(path + ": its ids are those of " + toolchain + ", not of " +
                  state.toolchain);
}

static llvm::Error mergeResults(const std::string &file, Store &store,
                                CampaignState &state) {
  llvm::Expected<DeviceResults> results = DeviceResults::read(file);
  if (!results)
    return results.takeError();
  if (llvm::Error error =
          checkToolchain(file, results->session.origin.toolchain, state))
    return error;
  if (!results->isWhole)
    llvm::errs() << printable("phifuzz: warning: " + file +
                              ": the run stopped ")
                 << (results->outcomes.empty()
                         ? "at its start"
                         : "after case " +
                               std::to_string(results->outcomes.back().number))
                 << "; what it did is taken\n";
  CampaignState merged = state;
  if (llvm::Error error = results->mergeInto(store, merged))
    return error;
  state = std::move(merged);
  return llvm::Error::success();
}

static llvm::Error mergeOne(const std::string &folder, Store &store,
                            CampaignState &state) {
  llvm::Expected<CampaignState> other = Store::read(folder);
  if (!other)
    return other.takeError();
  // One campaign may have gone on to another release in a copy of its folder.
  if (!other->continues(state) && !state.continues(*other))
    if (llvm::Error error = checkToolchain(folder, other->toolchain, state))
      return error;
  for (const auto &[id, entry] : other->findings)
    if (!llvm::sys::fs::exists(entry.file))
      llvm::errs() << printable("phifuzz: warning: " + entry.file +
                                " is missing; its finding is merged without "
                                "it\n");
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
  auto note = [&](llvm::Error error) {
    if (error)
      status = std::max(status, complain(std::move(error)));
  };
  // Results come last, since they add to the findings of the campaigns.
  std::vector<std::string> results;
  for (const std::string &path : options.paths) {
    auto files = DeviceResults::find(path);
    if (!files)
      note(files.takeError());
    else if (files->empty())
      note(mergeOne(path, **store, *state));
    else
      llvm::append_range(results, *files);
  }
  for (const std::string &file : results)
    note(mergeResults(file, **store, *state));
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
