#include "generators/pipeline/Passes.h"

namespace phifuzz::gen {

/// The passes of memref, vector, gpu and spirv.
std::vector<PassRow> kernelPasses() {
  constexpr unsigned onMemory = OnLoops | OnKernels;
  auto conversion = [](llvm::StringRef name) {
    return PassRow{
        .name = name, .phases = OnSingleDialects, .anchor = "gpu.module"};
  };
  return {
      {.name = "fold-memref-alias-ops",
       .phases = onMemory | OnAffine,
       .cleanup = "lower-affine",
       .since = 16},
      {.name = "expand-strided-metadata",
       .phases = onMemory,
       .assumes = NotLowered,
       .since = 16},
      {.name = "flatten-memref",
       .phases = onMemory,
       .assumes = NotLowered,
       .since = 21},
      {.name = "memref-expand",
       .phases = onMemory,
       .assumes = NotLowered,
       .weight = 1},

      {.name = "lower-vector-to-from-elements-to-shuffle-tree",
       .phases = OnLoops,
       .anchor = "func.func",
       .assumes = HasVectors,
       .since = 21,
       .weight = 4},
      {.name = "lower-vector-multi-reduction",
       .phases = OnLoops,
       .options = {{"lowering-strategy", {"inner-reduction"}}},
       .anchor = "func.func",
       .assumes = HasVectors | NotLowered,
       .since = 19,
       .weight = 4},

      {.name = "convert-vector-to-scf",
       .phases = onMemory,
       .options = {{"full-unroll", {"true"}, true}},
       .assumes = HasVectors | NotLowered,
       .weight = 4},

      {.name = "gpu-eliminate-barriers",
       .phases = OnLoops,
       .anchor = "func.func",
       .assumes = HasLaunches,
       .since = 18},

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
       .since = 16},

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

} // namespace phifuzz::gen
