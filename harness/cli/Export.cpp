#include "harness/cli/Commands.h"

#include "core/Files.h"
#include "harness/cli/Bundle.h"
#include "harness/report/Text.h"
#include "harness/report/export/Export.h"
#include "harness/sandbox/Sandbox.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using llvm::Error;

namespace phifuzz::cli {
namespace {

class Exporter {
public:
  Exporter(const Options &options, Assessor &assessor)
      : options(options), assessor(assessor), sandbox(assessor.sandbox) {}

  /// Goes on after an error, which counts towards `status`. `storedId` is the
  /// id that a campaign has the file under, if one has.
  void exportFile(const std::string &file, llvm::StringRef storedId);

  ExitStatus status = ExitDone;
  /// The ids that have been exported.
  llvm::StringSet<> done;

private:
  void note(Error error) {
    if (error)
      status = std::max(status, complain(std::move(error)));
  }
  Error exportOne(const Case &testCase, const Finding &finding,
                  llvm::StringRef storedId);

  const Options &options;
  Assessor &assessor;
  Sandbox &sandbox;
};

Error Exporter::exportOne(const Case &testCase, const Finding &finding,
                          llvm::StringRef storedId) {
  Report report = triage(assessor, testCase, finding);
  // The campaign may have had another list, a baseline or an older release.
  if (!storedId.empty())
    report.finding.id = report.testCase.history.id = storedId;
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
  const KnownBug *bug = assessor.precedents->findBug(finding.id);
  llvm::Expected<Exported> exported = exportFinding(
      report, sandbox.toolchain(), options.toolchain,
      (bug ? bug->cases.front() : testCase).program,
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

void Exporter::exportFile(const std::string &file, llvm::StringRef storedId) {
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
    llvm::ArrayRef<Finding> findings = outcome->findings;
    const Finding *own = std::ranges::find(findings, storedId, &Finding::id);
    if (own == findings.end())
      own = llvm::find_if(findings, [&](const Finding &finding) {
        return nameOf(finding.kind) == testCase.history.finds;
      });
    if (!storedId.empty() && own != findings.end())
      note(exportOne(testCase, *own, storedId));
    else
      for (const Finding &finding : findings)
        note(exportOne(testCase, finding, ""));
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
    exporter.exportFile(file, isCampaign
                                  ? llvm::sys::path::filename(
                                        llvm::sys::path::parent_path(file))
                                  : "");
  if (exporter.done.empty() && exporter.status == ExitDone)
    return badInput(path + ": there is no finding to export");
  return exporter.status;
}

} // namespace phifuzz::cli
