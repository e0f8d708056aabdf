#include "harness/cli/Commands.h"

#include "harness/compile/BuildStamp.h"
#include "harness/report/Html.h"
#include "harness/report/Json.h"
#include "harness/report/Progress.h"
#include "harness/report/Text.h"
#include "harness/sandbox/Child.h"
#include "harness/sandbox/Sandbox.h"

#include "llvm/Support/Threading.h"

namespace phifuzz::cli {

/// Meets a misspelt pass now, and not as a refusal of every case.
static llvm::Error tryUserPasses(const PipelineChoice &pipelines,
                                 Sandbox &sandbox) {
  Pipeline passes = pipelines.userPasses();
  if (passes.empty())
    return llvm::Error::success();
  if (llvm::all_of(passes, [&](const PassStep &step) {
        return sandbox.toolchain().providerOf(step) == Provider::Lender;
      }))
    return badInput(sandbox.options.mlirOpt + " does not take " +
                    formatPasses(passes) +
                    ", so only the linked MLIR would be tested");
  Case empty{.file = "the command line",
             .program = "module {}",
             .pipeline = formatPipeline(passes)};
  return sandbox.examine(empty, {}).takeError();
}

Status fuzzCommand(const Options &options) {
  std::unique_ptr<Sandbox> sandbox;
  if (llvm::Error error = options.createSandbox().moveInto(sandbox))
    return error;
  PipelineChoice pipelines;
  if (llvm::Error error = options.pipelineChoice().moveInto(pipelines))
    return error;
  if (llvm::Error error = tryUserPasses(pipelines, *sandbox))
    return error;
  CaseSource source;
  if (llvm::Error error = options.caseSource(*sandbox).moveInto(source))
    return error;
  if (options.pipeline && source.pipelines.userPasses().empty() &&
      !options.failOn.empty())
    return badInput("--pipeline is empty, so --fail-on would judge no pass");
  llvm::Expected<Assessor> assessor = options.assessorOf(*sandbox);
  if (!assessor)
    return assessor.takeError();
  if (llvm::Error error = assessor->precedents->loadBugs())
    return error;
  // Once, rather than in each worker.
  assessor->precedents->stock();
  std::string stamp = buildStamp(options.toolchain);

  // The fork servers of the work so far must not count as the campaign's time.
  assessor->precedents->rest();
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
      .focus = options.focus,
      .buildStamp = stamp,
      .replayOptions = options.replayOptions(),
      .command = options.commandLine};
  llvm::Expected<CampaignResult> result = [&] {
    Progress progress(campaign);
    return runCampaign(campaign, source, *assessor, progress);
  }();
  if (!result)
    return result.takeError();

  const Summary &summary = result->summary;
  if (llvm::Error error = writeHtmlReport(options.out, summary))
    return error;
  if (options.json)
    printJson(llvm::outs(), summary);
  else
    printCampaign(llvm::outs(), summary);
  bool isGate = !options.failOn.empty();
  for (const auto &[id, entry] : summary.findings)
    if (isGate && entry.failsGate(options.failOn == "new"))
      return ExitFinding;
  if (const std::optional<Vacuity> &vacuity = result->vacuity) {
    if (isGate || vacuity->isFatal)
      return broken(vacuity->reason);
    llvm::errs() << "phifuzz: warning: " + printable(vacuity->reason) + '\n';
  }
  return ExitDone;
}

} // namespace phifuzz::cli
