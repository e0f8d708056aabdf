#include "harness/report/export/Export.h"

#include "core/Errors.h"
#include "core/Files.h"
#include "harness/compile/external/Process.h"
#include "harness/compile/external/Tool.h"
#include "harness/report/export/Whole.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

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

/// Whether the script `ID.sh` says that the bug is there.
static llvm::Expected<bool> tryOut(const Files &files, const std::string &id,
                                   const std::string &setting) {
  auto folder = Folder::create();
  if (!folder)
    return folder.takeError();
  if (llvm::Error error = writeAll(files, *folder / "."))
    return error;
  auto result = external::runProcess(
      {"/usr/bin/env", setting, "/bin/sh", *folder / (id + ".sh")}, "", 2min);
  if (!result)
    return result.takeError();
  return result->exitCode == 1;
}

static llvm::Expected<Exported> exportWhole(const Report &report,
                                            WholeCompiler &compiler,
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
    files[main] = draftOf(report, *shown, compiler.name(), showsBug);
  if (isLit && !belongsToLitSuite(folder))
    files["lit.cfg.py"] = litConfigurationOf(shown->folders);
  if (llvm::Error error = writeAll(files, folder))
    return error;
  return Exported{folder.str() + "/" + main, showsBug};
}

llvm::Expected<Exported> exportFinding(const Report &report,
                                       Toolchain &toolchain,
                                       const ToolchainOptions &options,
                                       ExportFormat format, StringRef folder) {
  if (WholeCompiler *whole = WholeCompiler::of(toolchain))
    return exportWhole(report, *whole, format, folder);
  Subject subject{report, report.finding.id, toolchain, spellOut(options)};
  std::vector<Recipe> recipes = recipesFor(subject);
  const Recipe *chosen = &recipes.front();
  bool showsBug = false;
  for (const Recipe &recipe : recipes) {
    if (llvm::Error error =
            tryOut(scriptOf(subject, recipe), subject.id,
                   "MLIR_BIN=" + llvm::join(toolFolders(subject), ":"))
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
      isLit ? litTestOf(subject, *chosen) : scriptOf(subject, *chosen);
  if (!isLit)
    files[main] = draftOf(subject, *chosen, showsBug);
  else if (!belongsToLitSuite(folder))
    files["lit.cfg.py"] = litConfigurationOf(toolFolders(subject));
  if (llvm::Error error = writeAll(files, folder))
    return error;
  return Exported{folder.str() + "/" + main, showsBug};
}

} // namespace phifuzz
