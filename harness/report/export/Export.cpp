#include "harness/report/export/Export.h"

#include "core/Errors.h"
#include "core/Files.h"
#include "harness/compile/external/Process.h"
#include "harness/compile/external/Tool.h"
#include "harness/report/export/Formats.h"
#include "harness/triage/Identity.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/Support/FileSystem.h"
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
  for (const auto &[name, contents] : files) {
    std::string path = folder.str() + "/" + name;
    if (llvm::Error error = writeFile(path, contents))
      return error;
    if (!StringRef(name).ends_with(".sh"))
      continue;
    if (std::error_code code = fs::setPermissions(
            path, fs::all_read | fs::all_exe | fs::owner_write))
      return broken(path + ": " + code.message());
  }
  return llvm::Error::success();
}

/// Whether a recipe's script says that the bug is there.
static llvm::Expected<bool> tryOut(const Subject &subject,
                                   const Recipe &recipe) {
  llvm::SmallString<128> folder;
  if (std::error_code code = fs::createUniqueDirectory("phifuzz", folder))
    return broken("cannot create a temporary folder: " + code.message());
  llvm::scope_exit cleanUp(
      [&] { std::ignore = fs::remove_directories(folder); });
  if (llvm::Error error = writeAll(scriptOf(subject, recipe), folder))
    return error;
  auto result = external::runProcess(
      {"/usr/bin/env", "MLIR_BIN=" + llvm::join(toolFolders(subject), ":"),
       "/bin/sh", (folder + "/" + subject.id + ".sh").str()},
      "", 1min);
  if (!result)
    return result.takeError();
  return result->exitCode == 1;
}

llvm::Expected<Exported> exportFinding(const Report &report,
                                       Toolchain &toolchain,
                                       const ToolchainOptions &options,
                                       ExportFormat format, StringRef folder) {
  Subject subject{report, identify(report.finding), toolchain,
                  spellOut(options)};
  std::vector<Recipe> recipes = recipesFor(subject);
  const Recipe *chosen = &recipes.front();
  bool showsBug = false;
  for (const Recipe &recipe : recipes) {
    if (llvm::Error error = tryOut(subject, recipe).moveInto(showsBug))
      return error;
    if (showsBug) {
      chosen = &recipe;
      break;
    }
  }

  bool isLit = format == ExportFormat::Lit;
  std::string main = subject.id + (isLit ? ".mlir" : ".md");
  Files files = (isLit ? litTestOf : scriptOf)(subject, *chosen);
  if (!isLit)
    files[main] = draftOf(subject, *chosen, showsBug);
  if (llvm::Error error = writeAll(files, folder))
    return error;
  return Exported{folder.str() + "/" + main, showsBug};
}

} // namespace phifuzz
