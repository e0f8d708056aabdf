#include "harness/whole/WholeCompiler.h"

#include "core/Errors.h"
#include "harness/compile/Ir.h"

#include "mlir/IR/MLIRContext.h"
#include "llvm/Support/Regex.h"

namespace phifuzz {

WholeCompiler::WholeCompiler(std::string stepName,
                             const ToolchainOptions &options, unsigned batch,
                             Folder folder)
    : Toolchain({.batch = batch,
                 .attemptsPerReduction = 60,
                 .isWhole = true,
                 .costOfFinding = 0.05}),
      stepName(std::move(stepName)), options(options), timeout(options.timeout),
      scratch(std::move(folder)), linked(createContext()) {
  linked->allowUnregisteredDialects();
}

WholeCompiler::~WholeCompiler() = default;

llvm::Expected<Outcome> WholeCompiler::examineWith(const Case &testCase,
                                                   Effort effort,
                                                   Toolchain &toolchain,
                                                   const Drivers &) {
  // It has no second heap to try, and an antidote may have left it out.
  if (effort.onlyCompiles || testCase.pipeline == formatPipeline({}))
    return Outcome();
  toolchain.context().allowUnregisteredDialects();
  return of(toolchain)->examine(testCase, effort);
}

llvm::Expected<Trace> WholeCompiler::compile(const Case &testCase,
                                             const CompileOptions &) {
  FirstError silence(context());
  Trace trace;
  trace.source = parseUnverified(testCase.program, context());
  if (testCase.pipeline == formatPipeline({}))
    trace.result = trace.source;
  return trace;
}

llvm::Expected<std::vector<std::string>>
WholeCompiler::flagsOf(const Case &testCase) const {
  auto complain = [&](const llvm::Twine &cause) {
    return badInput(testCase.file + ":" + llvm::Twine(testCase.line) + ": " +
                    cause);
  };
  llvm::Expected<Pipeline> steps = parsePipeline(testCase.pipeline);
  if (!steps)
    return complain(toString(steps.takeError()));
  if (steps->size() != 1 || steps->front().name != stepName)
    return complain("this compiler takes no passes; its pipeline is " +
                    stepName + "{FLAGS}");
  // Someone else's case must not have a file written or a command run.
  static const llvm::Regex plain("^[a-zA-Z][-a-zA-Z0-9]+(=[-+._a-zA-Z0-9]+)?$"),
      namesFile("(^|-)(to|with|path|dir|file|filename|output|dump|plugin|load|"
                "parameters|linker|reproducer)(-|=|$)");
  std::vector<std::string> flags;
  for (const std::string &option : steps->front().options) {
    if (!plain.match(option) || namesFile.match(option))
      return complain("the flag '" + option +
                      "' may name a file or a command, so only --compiler-flag "
                      "can give it");
    flags.push_back("--" + option);
  }
  llvm::append_range(flags, options.compilerFlags);
  return flags;
}

} // namespace phifuzz
