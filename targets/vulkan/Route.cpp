#include "generators/Target.h"
#include "generators/Writer.h"
#include "generators/pipeline/PipelineBuilder.h"

using llvm::StringRef;

namespace phifuzz {

void gen::PipelineBuilder::lowerKernels() {
  // The passes that no route can do without take no feature: denying them
  // would only turn findings into refusals.
  // `arith-expand` also takes float minima and maxima from the conversion.
  if (!(facts & NoRoundedDivisions) || choices.percent(50))
    append("arith-expand");
  if (choices.percent(20))
    tryAdd("map-memref-spirv-storage-class", OnKernels);
  append("gpu.module(convert-func-to-spirv)");
  // Otherwise the conversion of the kernels takes care of vectors.
  if (facts & HasVectors && choices.percent(10))
    tryAdd("convert-vector-to-spirv", OnKernels);

  bool wideIndex = facts & HasWideIntegers && choices.percent(30) &&
                   choices.take("convert-gpu-to-spirv/use-64bit-index");
  StringRef indexOption = wideIndex ? "{use-64bit-index=true}" : "";
  append(
      cat("gpu.module(convert-math-to-spirv,convert-index-to-spirv",
          indexOption, release >= 18 ? ",convert-ub-to-spirv" : "",
          "),convert-gpu-to-spirv", indexOption,
          ",reconcile-unrealized-casts,spirv.module(spirv-lower-abi-attrs)"));
  addRandom(OnSpirv, choices.pick({0, 0, 1, 1, 2, 3}));
  append("spirv.module(spirv-update-vce)");
}

Target describeVulkan() {
  return {"vulkan",
          "SPIR-V for Vulkan, run also by its drivers",
          {},
          {"kernel", "cfg", "loops", "schedule"}};
}

} // namespace phifuzz
