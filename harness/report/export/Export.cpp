#include "harness/report/export/Export.h"

#include "core/Errors.h"
#include "core/Files.h"
#include "harness/compile/external/Process.h"
#include "harness/compile/external/Tool.h"
#include "harness/report/export/Markdown.h"
#include "harness/report/export/Whole.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"

using namespace std::chrono_literals;
using namespace phifuzz::exporting;
using llvm::StringRef;

namespace fs = llvm::sys::fs;

namespace phifuzz {

/// The stock tools of the linked MLIR stand in for it.
static ToolchainOptions spellOut(ToolchainOptions tools) {
  auto resolve = [](std::string &path) {
    llvm::SmallString<128> real;
    if (!fs::real_path(path, real))
      path = real.str();
  };
  if (tools.mlirOpt.empty())
    tools.mlirOpt = PHIFUZZ_LLVM_TOOLS "/mlir-opt";
  else if (auto found = llvm::sys::findProgramByName(tools.mlirOpt))
    tools.mlirOpt = *found;
  if (tools.mlirTranslate.empty())
    tools.mlirTranslate = external::translatorBeside(tools.mlirOpt);
  if (tools.mlirTranslate.empty())
    tools.mlirTranslate = PHIFUZZ_LLVM_TOOLS "/mlir-translate";
  resolve(tools.mlirOpt);
  resolve(tools.mlirTranslate);
  llvm::for_each(tools.passPlugins, resolve);
  llvm::for_each(tools.dialectPlugins, resolve);
  return tools;
}

static llvm::Error writeAll(const Files &files, StringRef folder) {
  std::vector<NewFile> all;
  for (const auto &[name, contents] : files)
    all.push_back({folder.str() + "/" + name, contents, name.ends_with(".sh")});
  return createFiles(all);
}

static bool hasLitConfiguration(StringRef folder) {
  return llvm::any_of(
      std::array{"lit.cfg.py", "lit.cfg", "lit.site.cfg.py", "lit.site.cfg"},
      [&](const char *name) {
        std::string path = folder.str() + "/" + name;
        return fs::exists(path) || fs::is_symlink_file(path);
      });
}

/// Whether a `lit.cfg.py` in the folder would take the place of the
/// configuration that its files have now.
static bool belongsToLitSuite(StringRef folder) {
  llvm::SmallString<128> real;
  std::error_code code;
  if (fs::real_path(folder, real) ||
      fs::directory_iterator(real, code) == fs::directory_iterator())
    return false;
  for (StringRef each = real; !each.empty();
       each = llvm::sys::path::parent_path(each))
    if (hasLitConfiguration(each))
      return true;
  return false;
}

/// Whether the script `ID.sh` says that the bug is there. `errors` gets what
/// its last command has said.
static llvm::Expected<bool> tryOut(const Files &files, const std::string &id,
                                   const std::string &setting,
                                   std::string *errors = nullptr) {
  auto folder = Folder::create();
  if (!folder)
    return folder.takeError();
  if (llvm::Error error = writeAll(files, *folder / "."))
    return error;
  auto result =
      external::runProcess({"/usr/bin/env", "-u", "LLVM_DISABLE_SYMBOLIZATION",
                            setting, "/bin/sh", *folder / (id + ".sh")},
                           "", 2min);
  if (!result)
    return result.takeError();
  if (errors) {
    StringRef said = result->errors;
    *errors = said.substr(said.rfind("\n+ ") + 1)
                  .split('\n')
                  .second.split("FAIL: the bug")
                  .first;
    // A second export must give the same bytes.
    static const llvm::Regex chancy(
        "0x[0-9a-f]{12,} ?|/[^ ]*/tmp\\.[A-Za-z0-9]+/");
    while (chancy.match(*errors))
      *errors = chancy.sub("", *errors);
  }
  return result->exitCode == 1;
}

/// Empty if the tool fails.
static std::string outputOf(const Subject &subject,
                            llvm::ArrayRef<Word> flags) {
  Recipe recipe = upToGuiltyPass(subject, flags);
  std::vector<std::string> command;
  for (const Word &word : recipe.commands.front().words)
    command.push_back(word.type == Word::Input ? "-" : word.text);
  command.front() = subject.tools.mlirOpt;
  auto result = llvm::expectedToOptional(
      external::runProcess(command, recipe.input, subject.tools.timeout));
  return result && result->exitCode == 0 ? result->output : "";
}

static Outputs outputsOf(const Subject &subject) {
  const Report &report = subject.report;
  switch (report.finding.kind) {
  case Kind::WrongResult:
  case Kind::InvalidSpirv:
  case Kind::BrokenInvariant:
    // No tool has a planted fault.
    return {.wrong = subject.tools.plant.empty() ? outputOf(subject, {})
                                                 : report.after};
  case Kind::InvalidIr:
    return {.wrong = outputOf(subject,
                              {"--verify-each=0", "--mlir-print-op-generic"})};
  case Kind::RoundTrip:
    return {.generic = outputOf(subject, {"--mlir-print-op-generic"})};
  default:
    return {};
  }
}

/// From the comments at the top of a listed case: see docs/extending.md.
static Background backgroundIn(StringRef header) {
  Background background;
  header = header.split("// phifuzz:").first;
  if (!header.contains("\n// Area:"))
    return background;
  for (StringRef line : llvm::split(header.split("\n// Area:").first, '\n'))
    background.cause += (line.ltrim("/ ") + " ").str();
  background.upstream = header.split("// Upstream: ").second.split('\n').first;
  return background;
}

static std::string openingOf(const Background &background) {
  return background.upstream.empty()
             ? ""
             : "Filed already: " + oneLine(background.upstream) + "\n\n";
}

static llvm::Expected<Exported> exportWhole(const Report &report,
                                            WholeCompiler &compiler,
                                            const Background &background,
                                            ExportFormat format,
                                            StringRef folder) {
  const std::string &id = report.finding.id;
  llvm::Expected<Demonstration> shown = compiler.demonstrate(report);
  if (!shown)
    return shown.takeError();
  Files files = scriptOf(report, *shown);
  bool showsBug = false;
  if (shown->canBeTried)
    if (llvm::Error error =
            tryOut(files, id,
                   "PATH=" + llvm::join(shown->folders, ":") + ":/usr/bin:/bin")
                .moveInto(showsBug))
      return error;
  bool isLit = format == ExportFormat::Lit;
  std::string main = id + (isLit ? ".mlir" : ".md");
  if (isLit)
    files = litTestOf(report, *shown);
  else
    files[main] = openingOf(background) +
                  draftOf(report, *shown, compiler.name(), showsBug);
  if (isLit && !belongsToLitSuite(folder))
    files["lit.cfg.py"] = litConfigurationOf(shown->folders);
  if (llvm::Error error = writeAll(files, folder))
    return error;
  return Exported{folder.str() + "/" + main, showsBug};
}

llvm::Expected<Exported> exportFinding(const Report &report,
                                       Toolchain &toolchain,
                                       const ToolchainOptions &options,
                                       StringRef listedCase,
                                       ExportFormat format, StringRef folder) {
  Background background = backgroundIn(listedCase);
  if (WholeCompiler *whole = WholeCompiler::of(toolchain))
    return exportWhole(report, *whole, background, format, folder);
  Subject subject{report, report.finding.id, toolchain, spellOut(options),
                  background};
  Outputs outputs = outputsOf(subject);
  std::vector<Recipe> recipes = recipesFor(subject);
  const Recipe *chosen = &recipes.front();
  bool showsBug = false;
  for (const Recipe &recipe : recipes) {
    if (llvm::Error error =
            tryOut(scriptOf(subject, recipe), subject.id,
                   "MLIR_BIN=" + llvm::join(toolFolders(subject), ":"),
                   &outputs.errors)
                .moveInto(showsBug))
      return error;
    if (showsBug) {
      chosen = &recipe;
      break;
    }
  }

  bool isLit = format == ExportFormat::Lit;
  std::string main = subject.id + (isLit ? ".mlir" : ".md");
  Files files =
      isLit
          ? checkTestOf(subject, outputs).value_or(litTestOf(subject, *chosen))
          : scriptOf(subject, *chosen);
  if (!isLit)
    files[main] =
        openingOf(background) + draftOf(subject, *chosen, outputs, showsBug);
  else if (!belongsToLitSuite(folder))
    files["lit.cfg.py"] = litConfigurationOf(toolFolders(subject));
  if (llvm::Error error = writeAll(files, folder))
    return error;
  return Exported{folder.str() + "/" + main, showsBug};
}

} // namespace phifuzz
