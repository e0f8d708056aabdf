#include "generators/Target.h"
#include "generators/Writer.h"
#include "generators/matrix/Matrices.h"
#include "generators/pipeline/PipelineBuilder.h"

using llvm::StringRef;

namespace phifuzz {

void gen::PipelineBuilder::lowerKernels() {
  // Any pass may have made ops of a dialect that the program lacks.
  auto mayHold = [isAsWritten = !contents.empty() && steps.empty(), this](
                     StringRef word) { return !isAsWritten || expects(word); };
  // The passes that no route can do without take no feature: denying them
  // would only turn findings into refusals.
  // `arith-expand` also takes float minima and maxima from the conversion.
  if (!(facts & NoRoundedDivisions) || choices.percent(50))
    append("arith-expand");
  if (choices.percent(20))
    tryAdd("map-memref-spirv-storage-class", OnKernels);
  if (contents.empty() || expects("func.func"))
    append("gpu.module(convert-func-to-spirv)");
  // Otherwise the conversion of the kernels takes care of vectors.
  if (facts & HasVectors && choices.percent(10))
    tryAdd("convert-vector-to-spirv", OnKernels);

  bool wideIndex = facts & HasWideIntegers && choices.percent(30) &&
                   choices.take("convert-gpu-to-spirv/use-64bit-index");
  StringRef indexOption = wideIndex ? "{use-64bit-index=true}" : "";
  if (mayHold("math."))
    append("gpu.module(convert-math-to-spirv)");
  if (mayHold("index."))
    append(cat("gpu.module(convert-index-to-spirv", indexOption, ')'));
  if (release >= 18 && mayHold("ub."))
    append("gpu.module(convert-ub-to-spirv)");
  append(
      cat("convert-gpu-to-spirv", indexOption,
          ",reconcile-unrealized-casts,spirv.module(spirv-lower-abi-attrs)"));
  addRandom(OnSpirv, choices.pick({0, 0, 1, 1, 2, 3}));
  append("spirv.module(spirv-update-vce)");
}

static Case generateMatrices(Choices &choices,
                             const GeneratorOptions &options) {
  static const gen::matrix::Unit unit = {
      .shapes =
          {{2, 2, 2}, {2, 4, 8}, {4, 2, 4}, {4, 4, 4}, {8, 4, 2}, {8, 8, 8}},
      .elements = {{"f16", "f16"},
                   {"f16", "f32"},
                   {"f32", "f32"},
                   {"si8", "i32"},
                   {"ui8", "i32"}},
      .kinds = {"addf", "subf", "mulf", "divf", "negatef", "addi", "subi",
                "negates"},
      .hasThreadLocals = true,
      .moduleAttributes =
          ", spirv.target_env = #spirv.target_env<#spirv.vce<v1.6, [Shader, "
          "CooperativeMatrixKHR, Float16, Int8, StorageBuffer16BitAccess, "
          "StorageBuffer8BitAccess], [SPV_KHR_cooperative_matrix]>, "
          "#spirv.resource_limits<subgroup_size = 8>>",
      .size = "spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = "
              "[8, 1, 1]>"};
  bool hasVectors = choices.percent(40);
  Case generated = (hasVectors ? gen::matrix::writeContraction
                               : gen::matrix::writeMatrixOps)(choices, unit);
  gen::PipelineBuilder passes(choices, options.release);
  if (hasVectors)
    passes.append("convert-vector-to-gpu");
  else
    passes.lowerKernels();
  generated.pipeline = passes.finish();
  return generated;
}

Target describeVulkan() {
  return {
      "vulkan",
      "SPIR-V for Vulkan, run also by its drivers",
      {{"matrices",
        "products of matrices on a subgroup, lowered to cooperative matrices",
        1, 22, generateMatrices}},
      {"kernel", "cfg", "loops", "schedule"}};
}

} // namespace phifuzz
