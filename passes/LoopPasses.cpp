#include "passes/Passes.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz {

static constexpr llvm::StringRef inFunction = "func.func";

static std::vector<PassRow> tensorPasses() {
  std::vector<PassRow> rows = {
      {.name = "linalg-fuse-elementwise-ops", .phases = OnTensors, .weight = 8},
      // On memrefs it makes views, which the affine passes would overlook.
      {.name = "linalg-fold-unit-extent-dims",
       .phases = OnTensors,
       .options = {{"use-rank-reducing-slices"}},
       .weight = 4},
      {.name = "linalg-generalize-named-ops",
       .phases = OnTensors | OnLinalg,
       .weight = 5},
      {.name = "linalg-specialize-generic-ops",
       .phases = OnTensors | OnLinalg,
       .weight = 4},
      // With `generic-to-named` as well, the patterns would undo each other.
      {.name = "linalg-morph-ops",
       .phases = OnTensors | OnLinalg,
       .options = {{"named-to-category"},
                   {"category-to-generic"},
                   {"named-to-generic"}},
       .since = 22},
      {"linalg-inline-scalar-operands", OnTensors},
      {.name = "linalg-fold-into-elementwise",
       .phases = OnTensors,
       .since = 21},
      {.name = "linalg-detensorize",
       .phases = OnTensors,
       .options = {{"aggressive-mode", {"true"}, true}},
       .anchor = inFunction,
       .assumes = NotLowered,
       .weight = 1},
      // What it makes cannot be bufferized.
      {.name = "linalg-block-pack-matmul",
       .options = {{"block-factors", {"2,2,2", "1,3,2", "4,2,3"}, true},
                   {"allow-padding", {"false"}},
                   {"mnk-order", {"2,0,1", "1,0,2"}},
                   {"mnk-padded-multiples", {"2,2,2", "4,3,2"}},
                   {"lhs-transpose-outer-blocks"},
                   {"lhs-transpose-inner-blocks"},
                   {"rhs-transpose-outer-blocks", {"false"}},
                   {"rhs-transpose-inner-blocks", {"false"}}}},
      {.name = "convert-elementwise-to-linalg"},
      {"convert-tensor-to-linalg", OnTensors},
      {"fold-tensor-subset-ops", OnTensors},
      {"loop-invariant-subset-hoisting", OnTensors},
      {.name = "resolve-shaped-type-result-dims",
       .phases = OnTensors,
       .assumes = NotLowered,
       .weight = 1},
      {.name = "resolve-ranked-shaped-type-result-dims",
       .phases = OnTensors,
       .assumes = NotLowered,
       .weight = 1},
      {.name = "reify-result-shapes",
       .phases = OnTensors,
       .assumes = NotLowered,
       .since = 21,
       .weight = 1},
      // No check that it adds may fail in a defined program.
      {.name = "generate-runtime-verification",
       .phases = OnTensors | OnLinalg,
       .assumes = NotLowered,
       .since = 16,
       .weight = 1},
      {.name = "eliminate-empty-tensors"},
      {.name = "empty-tensor-to-alloc-tensor",
       .phases = OnTensors,
       .weight = 1,
       .actsOn = "tensor.empty"},
  };
  for (PassRow &row : rows) {
    if (row.phases)
      row.phases |= OnShaped;
    if (row.actsOn.empty())
      row.actsOn = row.name.starts_with("linalg") ? "linalg." : "tensor.";
  }
  return rows;
}

/// Routes add these, since each has its place in a fixed order.
static std::vector<PassRow> bufferPasses() {
  return {
      {.name = "one-shot-bufferize",
       .options = {{"bufferize-function-boundaries", {"true"}, true},
                   {"allow-return-allocs-from-loops", {"true"}, true},
                   {"analysis-heuristic",
                    {"top-down", "bottom-up-from-terminators", "fuzzer"}},
                   {"copy-before-write", {"true", "false", "false"}},
                   {"function-boundary-type-conversion",
                    {"identity-layout-map", "fully-dynamic-layout-map"}},
                   {"unknown-type-conversion", {"identity-layout-map"}}}},
      {.name = "drop-equivalent-buffer-results"},
      {.name = "buffer-results-to-out-params",
       .options = {{"hoist-static-allocs"},
                   {.name = "hoist-dynamic-allocs", .since = 22}}},
      {.name = "buffer-hoisting", .anchor = inFunction},
      {.name = "buffer-loop-hoisting", .anchor = inFunction},
      {.name = "promote-buffers-to-stack",
       .options = {{"max-alloc-size-in-bytes", {"16", "64"}}},
       .anchor = inFunction},
      {.name = "ownership-based-buffer-deallocation",
       .options = {{"private-function-dynamic-ownership"}}},
      {.name = "buffer-deallocation-simplification"},
      {.name = "bufferization-lower-deallocations"},
      {.name = "convert-bufferization-to-memref"},
      {.name = "optimize-allocation-liveness",
       .anchor = inFunction,
       .since = 20},
      {.name = "convert-linalg-to-loops"},
      {.name = "convert-linalg-to-affine-loops"},
      {.name = "convert-linalg-to-parallel-loops"},
  };
}

/// Affine dependence analysis takes two memref values for two memories, so the
/// passes that rest on it assume `NoAliasing`.
static std::vector<PassRow> affinePasses() {
  std::vector<PassRow> rows = {
      {.name = "affine-loop-fusion",
       .options = {{"mode", {"producer", "sibling"}},
                   {.name = "maximal", .since = 21},
                   {.name = "compute-tolerance",
                    .values = {"0", "2", "100"},
                    .since = 21}},
       .assumes = NoAliasing | FewAccesses,
       .weight = 9},
      {.name = "affine-loop-invariant-code-motion",
       .assumes = NoAliasing,
       .weight = 6},
      {.name = "affine-loop-tile",
       .options = {{"tile-size", {"1", "2", "2", "3", "4"}, true},
                   {"separate"}},
       .assumes = NoAliasing | FewAccesses,
       .weight = 5},
      {.name = "affine-parallelize",
       .options = {{"max-nested", {"1", "2"}},
                   {.name = "parallel-reductions", .grants = ReordersFloats}},
       .assumes = NoAliasing | NotLowered,
       .weight = 4},
      {.name = "affine-data-copy-generate",
       .options = {{"generate-dma", {"false"}, true},
                   {"fast-mem-space", {"0"}},
                   {"skip-non-unit-stride-loops"},
                   {"fast-mem-capacity", {"0", "1"}}},
       .assumes = NoAliasing | NotLowered,
       .weight = 3},
      {.name = "affine-super-vectorize",
       .options = {{"virtual-vector-size", {"2", "4", "2,2"}, true},
                   {.name = "vectorize-reductions", .grants = ReordersFloats}},
       .assumes = NoAliasing | NotLowered},
      {.name = "affine-scalrep", .weight = 6},
      {.name = "affine-loop-unroll",
       .options = {{"unroll-factor", {"-1", "2", "3"}},
                   {"unroll-up-to-factor"},
                   {"cleanup-unroll"},
                   {"unroll-full-threshold", {"2", "4"}}},
       .revokes = FewAccesses,
       .since = 22,
       .weight = 4},
      {.name = "affine-loop-normalize",
       .options = {{"promote-single-iter", {"false"}}},
       .weight = 4},
      {.name = "affine-loop-coalescing", .weight = 3},
      {.name = "affine-simplify-structures", .weight = 3},
      {.name = "affine-simplify-min-max", .since = 21},
      {.name = "affine-raise-from-memref", .since = 21, .weight = 1},
      {.name = "affine-fold-memref-alias-ops", .since = 22},
      {.name = "affine-expand-index-ops", .weight = 1},
      {.name = "affine-expand-index-ops-as-affine", .since = 21, .weight = 1},
      {.name = "test-affine-loop-unswitch", .since = 22, .weight = 1},
      {.name = "test-decompose-affine-ops", .since = 22, .weight = 1},
  };
  for (PassRow &row : rows) {
    row.phases = OnAffine;
    row.anchor = inFunction;
  }
  rows.push_back({.name = "affine-loop-unroll-jam",
                  .options = {{"unroll-jam-factor", {"2", "2", "3"}}},
                  .anchor = inFunction,
                  .assumes = NoAliasing,
                  .liberties = ReordersFloats});
  rows.push_back({.name = "lower-affine"});
  return rows;
}

static std::vector<PassRow> parallelPasses() {
  return {
      {.name = "scf-parallel-loop-fusion",
       .phases = OnLoops,
       .assumes = HasParallelLoops,
       .weight = 6},
      // Before a lowering these would change the size of the workgroups.
      {.name = "scf-parallel-loop-tiling",
       .phases = OnLoops,
       .options = {{"parallel-loop-tile-sizes",
                    {"2", "3", "2,2", "1,4", "3,2,2"},
                    true},
                   {"no-min-max-bounds"}},
       .assumes = HasParallelLoops | NotLowered,
       .weight = 6},
      {.name = "scf-parallel-loop-specialization",
       .phases = OnLoops,
       .assumes = HasParallelLoops | NotLowered},
      {.name = "scf-parallel-for-to-nested-fors",
       .phases = OnLoops,
       .assumes = HasParallelLoops | NotLowered,
       .since = 22},
      {.name = "scf-forall-to-for",
       .phases = OnLoops,
       .assumes = HasParallelLoops | NotLowered},
      {.name = "test-parallel-loop-unrolling",
       .phases = OnLoops,
       .options = {{"unroll-factors", {"2", "1,2", "3"}, true}},
       .anchor = inFunction,
       .assumes = HasParallelLoops | NotLowered,
       .since = 22,
       .weight = 1},
      {.name = "scf-forall-to-parallel"},

      {.name = "gpu-map-parallel-loops",
       .options = {{.name = "mapping-policy",
                    .values = {"innermost-first"},
                    .since = 22}},
       .anchor = inFunction},
      {.name = "convert-parallel-loops-to-gpu"},
      {.name = "convert-affine-for-to-gpu",
       .anchor = inFunction,
       .liberties = AssumesIndependence},
      {.name = "gpu-decompose-memrefs"},
      {.name = "gpu-launch-sink-index-computations"},
      {.name = "gpu-kernel-outlining"},
  };
}

std::vector<PassRow> loopPasses() {
  std::vector<PassRow> rows;
  for (auto table : {tensorPasses, bufferPasses, affinePasses, parallelPasses})
    llvm::append_range(rows, table());
  return rows;
}

} // namespace phifuzz
