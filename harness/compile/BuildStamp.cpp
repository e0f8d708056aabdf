#include "harness/compile/BuildStamp.h"

#include "harness/compile/external/Launcher.h"
#include "harness/compile/external/Tool.h"

#include "mlir/IR/MLIRContext.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/xxhash.h"

#include <dlfcn.h>

using namespace std::chrono_literals;
using llvm::StringRef;

namespace phifuzz {

static std::string stampOf(StringRef path) {
  llvm::sys::fs::file_status status;
  if (llvm::sys::fs::status(path, status))
    return path.str();
  return std::to_string(status.getSize()) + "@" +
         std::to_string(
             status.getLastModificationTime().time_since_epoch().count());
}

static std::string pathOf(const std::string &program) {
  llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName(program);
  return path ? *path : program;
}

/// A small program may have all its passes in libraries.
static std::string stampOfProgram(const std::string &path) {
  std::string stamp = stampOf(path);
  auto loaded = llvm::expectedToOptional(external::runProcess(
      {"/usr/bin/env", "LD_TRACE_LOADED_OBJECTS=1", path}, "", 5s));
  if (loaded)
    for (StringRef line : llvm::split(loaded->output, '\n'))
      stamp += stampOf(line.split(" => ").second.rsplit(" (").first);
  return stamp;
}

std::string buildStamp(const ToolchainOptions &options) {
  std::string stamp;
  if (options.isWhole()) {
    std::string program = external::programBehind(
        pathOf(options.ireeCompile + options.compileAndRun), options.timeout);
    stamp = program + llvm::join(options.compilerFlags, " ") +
            (options.ireeCompile.empty() ? stampOf(program)
                                         : stampOfProgram(program));
  } else if (options.mlirOpt.empty()) {
    Dl_info library{};
    dladdr(reinterpret_cast<void *>(&mlir::registerMLIRContextCLOptions),
           &library);
    stamp = stampOf(library.dli_fname);
  } else {
    std::string opt = pathOf(options.mlirOpt);
    stamp =
        opt + stampOfProgram(opt) +
        stampOf(options.mlirTranslate.empty() ? external::translatorBeside(opt)
                                              : pathOf(options.mlirTranslate));
  }
  for (const std::string &plugin : llvm::concat<const std::string>(
           options.passPlugins, options.dialectPlugins))
    stamp += stampOf(plugin);
  return llvm::utohexstr(llvm::xxh3_64bits(stamp + options.plant));
}

bool escapesStamp(const ToolchainOptions &options) {
  // IREE's runtime is a program of its own.
  if (options.isWhole())
    return true;
  llvm::file_magic magic;
  return !options.mlirOpt.empty() &&
         !llvm::identify_magic(pathOf(options.mlirOpt), magic) &&
         magic == llvm::file_magic::unknown;
}

} // namespace phifuzz
