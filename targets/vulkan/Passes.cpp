#include "passes/Passes.h"

namespace phifuzz {

std::vector<PassRow> passesOfVulkan() {
  auto conversion = [](llvm::StringRef name) {
    return PassRow{
        .name = name, .phases = OnSingleDialects, .anchor = "gpu.module"};
  };
  return {
      {"spirv-canonicalize-gl", OnSpirv},
      {.name = "spirv-rewrite-inserts",
       .phases = OnSpirv,
       .assumes = HasVectors},
      {.name = "spirv-unify-aliased-resource",
       .phases = OnSpirv,
       .assumes = HasAliasedBuffers,
       .since = 16},
      {.name = "spirv-webgpu-prepare",
       .phases = OnSpirv,
       .assumes = NoFinitenessTests,
       .since = 16,
       .liberties = AssumesFiniteFloats},

      // The routes to SPIR-V.
      {.name = "map-memref-spirv-storage-class", .since = 16},
      conversion("convert-arith-to-spirv"),
      conversion("convert-cf-to-spirv"),
      conversion("convert-complex-to-spirv"),
      conversion("convert-func-to-spirv"),
      conversion("convert-index-to-spirv"),
      conversion("convert-math-to-spirv"),
      conversion("convert-scf-to-spirv"),
      conversion("convert-tensor-to-spirv"),
      conversion("convert-ub-to-spirv"),
      conversion("convert-vector-to-spirv"),
      {.name = "convert-gpu-to-spirv"},
      {.name = "spirv-lower-abi-attrs"},
      {.name = "spirv-update-vce"},
  };
}

} // namespace phifuzz
