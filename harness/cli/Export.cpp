#include "harness/cli/Commands.h"

#include "core/Files.h"
#include "harness/cli/Bundle.h"
#include "harness/examine/Sandbox.h"
#include "harness/report/Text.h"
#include "harness/report/export/Export.h"
#include "harness/triage/Identity.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

using llvm::Error;

namespace phifuzz::cli {
namespace {

class Exporter {
public:
  Exporter(const Options &options, Sandbox &sandbox)
      : options(options), sandbox(sandbox) {}

  Error exportFile(const std::string &file);

  /// The ids that have been exported.
  llvm::StringSet<> done;

private:
  Error exportOne(const Case &testCase, const Finding &finding);

  const Options &options;
  Sandbox &sandbox;
};

Error Exporter::exportOne(const Case &testCase, const Finding &finding) {
  Report report = triage(sandbox, testCase, finding);
  if (!done.insert(identify(report.finding)).second)
    return Error::success();
  // What the file says of other releases holds for the bug that it names.
  if (const History &known = testCase.history;
      known.finds == nameOf(finding.kind)) {
    History &history = report.testCase.history;
    llvm::append_range(history.releases, known.releases);
    llvm::sort(history.releases);
    history.releases.erase(llvm::unique(history.releases),
                           history.releases.end());
    history.fixed = known.fixed;
  }
  llvm::Expected<Exported> exported = exportFinding(
      report, sandbox.toolchain(), options.toolchain,
      options.format == "lit" ? ExportFormat::Lit : ExportFormat::Upstream,
      options.out);
  if (!exported)
    return exported.takeError();
  llvm::outs() << printable(exported->file + ": " + headline(report.finding))
               << '\n';
  llvm::outs().flush();
  if (!exported->showsBug)
    llvm::errs() << printable("phifuzz: warning: " + exported->file +
                              ": the stock tools did not show the bug\n");
  return Error::success();
}

Error Exporter::exportFile(const std::string &file) {
  auto cases = options.load(file, sandbox);
  if (!cases)
    return cases.takeError();
  bool found = false;
  for (const Case &testCase : *cases) {
    sandbox.rest();
    llvm::Expected<Outcome> outcome = sandbox.examine(testCase, Effort::full());
    if (!outcome)
      return outcome.takeError();
    found |= !outcome->findings.empty();
    for (const Finding &finding : outcome->findings)
      if (Error error = exportOne(testCase, finding))
        return error;
  }
  if (!found)
    llvm::errs() << printable("phifuzz: warning: " + file + ": no finding on " +
                              sandbox.toolchain().name() + '\n');
  return Error::success();
}

} // namespace

Status exportCommand(const Options &options) {
  if (options.paths.empty())
    return exportBundle(options, {});
  std::string path = options.paths.front();
  bool isCampaign = llvm::sys::fs::exists(path + "/campaign.sqlite");
  if (isCampaign && !llvm::sys::fs::exists(path + "/findings")) {
    llvm::errs() << printable(path + ": the campaign has no findings\n");
    return ExitDone;
  }
  auto files = listCaseFiles(isCampaign ? path + "/findings" : path);
  if (!files)
    return files.takeError();
  if (options.format == "bundle")
    return exportBundle(options, *files);
  std::unique_ptr<Sandbox> sandbox;
  if (Error error = options.createSandbox().moveInto(sandbox))
    return error;

  Exporter exporter(options, *sandbox);
  ExitStatus status = ExitDone;
  for (const std::string &file : *files)
    if (Error error = exporter.exportFile(file))
      status = std::max(status, complain(std::move(error)));
  if (exporter.done.empty() && status == ExitDone)
    return badInput(path + ": there is no finding to export");
  return status;
}

} // namespace phifuzz::cli
