#include "harness/cli/Commands.h"

#include "harness/examine/Child.h"
#include "harness/examine/Sandbox.h"
#include "harness/report/Html.h"
#include "harness/report/Json.h"
#include "harness/report/Progress.h"
#include "harness/report/Text.h"

#include "llvm/Support/Threading.h"

namespace phifuzz::cli {

/// Meets a misspelt pass now, and not as a refusal of every case.
static llvm::Error tryUserPasses(const PipelineChoice &pipelines,
                                 Sandbox &sandbox) {
  Pipeline passes = pipelines.userPasses();
  if (passes.empty())
    return llvm::Error::success();
  Case empty{.file = "the command line",
             .program = "module {}",
             .pipeline = formatPipeline(passes)};
  return sandbox.examine(empty, {}).takeError();
}

Status fuzzCommand(const Options &options) {
  std::unique_ptr<Sandbox> sandbox;
  if (llvm::Error error = options.createSandbox().moveInto(sandbox))
    return error;
  CaseSource source;
  if (llvm::Error error =
          options.caseSource(sandbox->toolchain().release()).moveInto(source))
    return error;
  if (llvm::Error error = tryUserPasses(source.pipelines, *sandbox))
    return error;
  KnownBugs known;
  if (llvm::Error error = options.knownBugs().moveInto(known))
    return error;

  // The fork servers of the work so far must not count as the campaign's time.
  sandbox->rest();
  reapDescendants();

  CampaignOptions campaign{
      .folder = options.out,
      .seed = options.seed,
      .time = options.time,
      .cases = options.cases,
      .jobs = options.jobs
                  ? options.jobs
                  : llvm::hardware_concurrency().compute_thread_count(),
      .driverShare = options.driverShare,
      .feedback = !options.noCoverage,
      // Known bugs are replayed without a planted fault.
      .reusesKnownCases = options.toolchain.plant.empty(),
      .buildStamp = buildStamp(options.toolchain),
      .replayOptions = options.replayOptions()};
  if (!sandbox->toolchain().isLinked())
    campaign.batch = 128;
  llvm::Expected<Summary> summary = [&] {
    Progress progress(campaign);
    return runCampaign(campaign, source, *sandbox, known, progress);
  }();
  if (!summary)
    return summary.takeError();

  if (llvm::Error error = writeHtmlReport(options.out, *summary))
    return error;
  if (options.json)
    printJson(llvm::outs(), *summary);
  else
    printCampaign(llvm::outs(), *summary);
  for (const auto &[id, entry] : summary->findings)
    if (entry.state != "fixed" &&
        (options.failOn == "any" || (options.failOn == "new" && !entry.known)))
      return ExitFinding;
  return ExitDone;
}

} // namespace phifuzz::cli
