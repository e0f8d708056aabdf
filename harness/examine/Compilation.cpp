#include "harness/examine/Compilation.h"

#include "core/Errors.h"

using llvm::Error;
using llvm::StringRef;

namespace phifuzz {
namespace {

Error rejection(const Case &testCase, const Failure &failure) {
  std::string position =
      std::to_string(failure.line ? failure.line : testCase.line);
  if (failure.column)
    position += ":" + std::to_string(failure.column);
  return badInput(testCase.file + ":" + position + ": " + failure.message);
}

/// A toolchain's complaint about a pipeline, with the case that holds it.
Error locate(const Case &testCase, Error error) {
  Problem problem = takeProblem(std::move(error));
  if (problem.status != ExitBadInput)
    return broken(problem.message);
  StringRef program = testCase.program;
  size_t at = program.find(testCase.pipeline);
  size_t line = at == StringRef::npos ? testCase.line
                                      : program.take_front(at).count('\n') + 1;
  return badInput(testCase.file + ":" + llvm::Twine(line) + ": " +
                  problem.message);
}

} // namespace

llvm::Expected<Compilation> Compilation::run(const Case &testCase,
                                             Toolchain &toolchain,
                                             const CompileOptions &options) {
  llvm::Expected<Trace> trace = toolchain.compile(testCase, options);
  if (!trace)
    return locate(testCase, trace.takeError());
  if (trace->failure && trace->failure->type == Failure::Rejected &&
      testCase.invalid.empty())
    return rejection(testCase, *trace->failure);
  // A pipeline that stops short of `spirv-update-vce` was not meant to give a
  // binary. Its result is judged as IR.
  if (trace->failure && trace->failure->pass == stage::serialize &&
      StringRef(trace->failure->message).contains("vce_triple"))
    trace->failure.reset();
  return Compilation(testCase, toolchain, std::move(*trace),
                     options.keepStages);
}

/// An error would have ended the first compilation, so it means a toolchain
/// that is flaky, and leaves nothing to look at.
Trace Compilation::again(const CompileOptions &options) const {
  return llvm::expectedToOptional(toolchain.compile(testCase, options))
      .value_or(Trace());
}

const std::vector<Ir> &Compilation::stages() {
  if (!std::exchange(hasStages, true)) {
    Trace second = again({.keepStages = true});
    trace.stages = std::move(second.stages);
    if (!trace.effects)
      trace.effects = std::move(second.effects);
  }
  return trace.stages;
}

llvm::ArrayRef<PassEffect> Compilation::effects() {
  if (!trace.effects)
    stages();
  return trace.effects ? llvm::ArrayRef(*trace.effects)
                       : llvm::ArrayRef<PassEffect>();
}

mlir::Operation *Compilation::before(size_t step) {
  return step == 0 ? trace.source.get() : stages()[step - 1].get();
}

} // namespace phifuzz
