#include "harness/input/PipelineChoice.h"

#include "core/Errors.h"

#include "llvm/Support/Regex.h"

using llvm::StringRef;

namespace phifuzz {

static std::string standardLowering() {
  return "canonicalize,cse,arith-expand,gpu.module(convert-func-to-spirv,"
         "convert-math-to-spirv,convert-index-to-spirv)," +
         endOfLowering.str();
}

/// Read from the text, since parsing is the compiler's job and may crash.
static bool hasKernel(StringRef program) {
  std::string code;
  for (StringRef line : llvm::split(program, '\n'))
    code += line.split("//").first.str() + ' ';
  return StringRef(code).contains("gpu.func") &&
         llvm::Regex("[) ]kernel[ {]|[{ ](gpu\\.)?kernel[,}]").match(code);
}

llvm::Error PipelineChoice::applyTo(Case &testCase) const {
  if (!meanings.semantics.empty())
    testCase.meanings.semantics = meanings.semantics;
  if (!meanings.referencePipeline.empty())
    testCase.meanings.referencePipeline = meanings.referencePipeline;
  if (replacement)
    testCase.pipeline = formatPipeline(*replacement);
  if (!testCase.pipeline.empty() && beforeLowering.empty() &&
      afterLowering.empty())
    return llvm::Error::success();
  if (testCase.pipeline.empty())
    testCase.pipeline =
        hasKernel(testCase.program) ? standardLowering() : "canonicalize";

  llvm::Expected<Pipeline> own = parsePipeline(testCase.pipeline);
  if (!own)
    return badInput(testCase.file + ":" + llvm::Twine(testCase.line) + ": " +
                    llvm::toString(own.takeError()));
  Pipeline steps = beforeLowering;
  llvm::append_range(steps, *own);
  llvm::append_range(steps, afterLowering);
  testCase.pipeline = formatPipeline(steps);
  return llvm::Error::success();
}

Pipeline PipelineChoice::userPasses() const {
  Pipeline steps = beforeLowering;
  llvm::append_range(steps, replacement.value_or(Pipeline()));
  llvm::append_range(steps, afterLowering);
  return steps;
}

} // namespace phifuzz
