#include "harness/cli/Commands.h"

#include "core/Files.h"
#include "harness/cli/Bundle.h"
#include "harness/report/Text.h"
#include "harness/report/export/Export.h"
#include "harness/sandbox/Sandbox.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

using llvm::Error;

namespace phifuzz::cli {
namespace {

class Exporter {
public:
  Exporter(const Options &options, Assessor &assessor)
      : options(options), assessor(assessor), sandbox(assessor.sandbox) {}

  /// Goes on after an error, which counts towards `status`.
  void exportFile(const std::string &file);

  ExitStatus status = ExitDone;
  /// The ids that have been exported.
  llvm::StringSet<> done;

private:
  void note(Error error) {
    if (error)
      status = std::max(status, complain(std::move(error)));
  }
  Error exportOne(const Case &testCase, const Finding &finding);

  const Options &options;
  Assessor &assessor;
  Sandbox &sandbox;
};

Error Exporter::exportOne(const Case &testCase, const Finding &finding) {
  Report report = triage(assessor, testCase, finding);
  if (!done.insert(report.finding.id).second)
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

void Exporter::exportFile(const std::string &file) {
  auto cases = options.load(file, sandbox);
  if (!cases)
    return note(cases.takeError());
  bool found = false;
  for (const Case &testCase : *cases) {
    sandbox.rest();
    llvm::Expected<Outcome> outcome = assessor.assess(testCase, Effort::full());
    if (!outcome)
      return note(outcome.takeError());
    found |= !outcome->findings.empty();
    for (const Finding &finding : outcome->findings)
      note(exportOne(testCase, finding));
  }
  if (!found)
    llvm::errs() << printable("phifuzz: warning: " + file + ": no finding on " +
                              sandbox.toolchain().name() + '\n');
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

  llvm::Expected<Assessor> assessor = options.assessorOf(*sandbox);
  if (!assessor)
    return assessor.takeError();

  Exporter exporter(options, *assessor);
  for (const std::string &file : *files)
    exporter.exportFile(file);
  if (exporter.done.empty() && exporter.status == ExitDone)
    return badInput(path + ": there is no finding to export");
  return exporter.status;
}

} // namespace phifuzz::cli
