#include "passes/Passes.h"

namespace phifuzz {

/// The passes of memref, vector, gpu and spirv.
std::vector<PassRow> kernelPasses() {
  constexpr unsigned onMemory = OnLoops | OnKernels | OnShaped;
  auto conversion = [](llvm::StringRef name) {
    return PassRow{
        .name = name, .phases = OnSingleDialects, .anchor = "gpu.module"};
  };
  return {
      {.name = "fold-memref-alias-ops",
       .phases = onMemory | OnAffine,
       .cleanup = "lower-affine",
       .since = 16, .weight = 3, .actsOn = "memref."},
      {.name = "expand-strided-metadata",
       .phases = onMemory,
       .assumes = NotLowered,
       .since = 16, .actsOn = "memref."},
      {.name = "flatten-memref",
       .phases = onMemory,
       .assumes = NotLowered,
       .since = 21, .actsOn = "memref<"},
      {.name = "memref-expand",
       .phases = onMemory,
       .assumes = NotLowered,
       .weight = 1, .actsOn = "memref.reshape memref.atomic_rmw"},
      {.name = "test-compose-subview", .phases = OnShaped, .since = 22, .actsOn = "memref.subview"},
      {.name = "expand-realloc", .phases = OnShaped, .options = {{"emit-deallocs", {"false"}}}, .since = 22, .weight = 8, .actsOn = "memref.realloc"},
      {.name = "bubble-down-memory-space-casts", .phases = OnShaped, .since = 22, .weight = 8, .actsOn = "memref.memory_space_cast"},
      {.name = "normalize-memrefs", .phases = OnShaped, .since = 22, .weight = 1, .actsOn = "strided<"},
      {.name = "test-multi-buffering", .phases = OnShaped, .options = {{"multiplier", {"2", "3"}, true}}, .assumes = OnlySequentialBuffers, .since = 22, .weight = 1, .actsOn = "memref.alloc"},

      {.name = "lower-vector-to-from-elements-to-shuffle-tree",
       .phases = OnLoops | OnShaped,
       .anchor = "func.func",
       .assumes = HasVectors,
       .since = 21,
       .weight = 4, .actsOn = "vector.to_elements"},
      {.name = "lower-vector-multi-reduction",
       .phases = OnLoops | OnShaped,
       .options = {{"lowering-strategy", {"inner-reduction"}}},
       .anchor = "func.func",
       .assumes = HasVectors | NotLowered,
       .since = 19,
       .weight = 4, .actsOn = "vector.multi_reduction"},

      {.name = "convert-vector-to-scf",
       .phases = onMemory,
       .options = {{"full-unroll"}, {"lower-tensors"}, {"target-rank", {"0", "2"}}},
       .assumes = HasVectors | NotLowered,
       .weight = 4, .actsOn = "vector.transfer vector.print"},

      {.name = "gpu-eliminate-barriers",
       .phases = OnLoops,
       .anchor = "func.func",
       .assumes = HasLaunches,
       .since = 18},
      {.name = "test-gpu-subgroup-reduce-lowering", .phases = OnKernels, .options = {{"expand-to-shuffles"}}, .assumes = HasSubgroups, .since = 22, .weight = 20},
      {.name = "test-gpu-rewrite", .phases = OnKernels, .assumes = NotLowered, .since = 22, .weight = 6},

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
       .since = 16, .liberties = AssumesFiniteFloats},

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
