// The passes and the sets of patterns for vectors of any rank.

#include "passes/Rows.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz {

static std::vector<PassRow> patternSets() {
  return {
      patternSet(
          "transform.apply_patterns.vector.cast_away_vector_leading_one_dim",
          "vector<1x", {}, "vector.broadcast vector.shape_cast"),
      patternSet("transform.apply_patterns.vector.drop_inner_most_unit_dims_"
                 "from_xfer_ops",
                 "vector.transfer"),
      patternSet(
          "transform.apply_patterns.vector.drop_unit_dims_with_shape_cast",
          "vector<1x x1x", {}, "vector.shape_cast"),
      patternSet("transform.apply_patterns.vector.elementwise_to_vector",
                 "arith.muli arith.mulf", {}, "vector.outerproduct"),
      patternSet("transform.apply_patterns.vector.fold_arith_extension",
                 "vector.contract"),
      patternSet("transform.apply_patterns.vector.interleave_to_shuffle",
                 "interleave", {}, "vector.shuffle"),
      patternSet("transform.apply_patterns.vector.lower_bitcast",
                 "vector.bitcast"),
      patternSet("transform.apply_patterns.vector.lower_broadcast",
                 "vector.broadcast"),
      patternSet(
          "transform.apply_patterns.vector.lower_contraction",
          "vector.contract",
          {{"lowering_strategy",
            {"lowering_strategy = dot", "lowering_strategy = parallelarith"}}},
          "vector.outerproduct vector.transpose vector.reduction"),
      patternSet("transform.apply_patterns.vector.lower_create_mask", "_mask"),
      patternSet("transform.apply_patterns.vector.lower_gather",
                 "vector.gather"),
      patternSet("transform.apply_patterns.vector.lower_interleave",
                 "interleave"),
      patternSet("transform.apply_patterns.vector.lower_masked_transfers",
                 "vector.mask"),
      patternSet("transform.apply_patterns.vector.lower_masks", "_mask"),
      patternSet(
          "transform.apply_patterns.vector.lower_multi_reduction",
          "vector.multi_reduction",
          {{"lowering_strategy", {"lowering_strategy = innerreduction"}}},
          "vector.transpose vector.reduction vector.shape_cast"),
      patternSet("transform.apply_patterns.vector.lower_outerproduct",
                 "vector.outerproduct", {}, "vector.broadcast"),
      patternSet("transform.apply_patterns.vector.lower_scan", "vector.scan",
                 {}, "strided_slice"),
      patternSet("transform.apply_patterns.vector.lower_shape_cast",
                 "vector.shape_cast", {}, "strided_slice"),
      patternSet("transform.apply_patterns.vector.lower_transfer",
                 "vector.transfer",
                 {{"max_transfer_rank",
                   {"max_transfer_rank = 2", "max_transfer_rank = 3"}}},
                 "vector.load vector.store vector.maskedload"),
      patternSet("transform.apply_patterns.vector.lower_transpose",
                 "vector.transpose",
                 {{"lowering_strategy",
                   {"lowering_strategy = shuffle_1d",
                    "lowering_strategy = shuffle_16x16"}}},
                 "vector.shuffle"),
      patternSet("transform.apply_patterns.vector.materialize_masks",
                 "vector.transfer vector.create_mask"),
      patternSet(
          "transform.apply_patterns.vector.rank_reducing_subview_patterns",
          "vector.transfer", {}, "memref.subview"),
      patternSet("transform.apply_patterns.vector.reduction_to_contract",
                 "vector.multi_reduction vector.contract", {},
                 "vector.contract"),
      patternSet("transform.apply_patterns.vector.rewrite_narrow_types",
                 "i4> i2> vector.bitcast"),
      patternSet("transform.apply_patterns.vector.sink_mem_ops",
                 "vector.load vector.store"),
      patternSet("transform.apply_patterns.vector.sink_ops",
                 "vector.broadcast vector.transpose vector.extract"),
      patternSet("transform.apply_patterns.vector.split_transfer_full_partial",
                 "vector.transfer",
                 {{"split_transfer_strategy",
                   {"split_transfer_strategy = \"vector-transfer\""}}},
                 "linalg."),
      patternSet(
          "transform.apply_patterns.vector.transfer_permutation_patterns",
          "vector.transfer", {}, "vector.transpose vector.broadcast"),
      patternSet("transform.apply_patterns.vector.transfer_to_scf",
                 "vector.transfer",
                 {{"max_transfer_rank",
                   {"max_transfer_rank = 0", "max_transfer_rank = 2"}},
                  {"full_unroll", {"full_unroll = true"}}},
                 "scf.for"),
      patternSet("transform.apply_patterns.vector.unroll_from_elements",
                 "vector.from_elements"),
      patternSet("transform.apply_patterns.vector.unroll_to_elements",
                 "vector.to_elements"),
      patternSet("transform.apply_patterns.gpu.unroll_vectors_subgroup_mma",
                 "vector.contract",
                 {{"sizes", {"[2, 2, 2]", "[1, 2, 1]"}, true}}),
      patternSet("transform.apply_patterns.x86vector.vector_contract_to_fma",
                 "vector.contract"),
      patternSet("transform.apply_patterns.x86vector.sink_vector_producer_ops",
                 "vector.load vector.transfer_read"),
  };
}

/// Stock `mlir-opt` runs these patterns only in test passes. Compilers that are
/// built on MLIR call them directly.
static std::vector<PassRow> testPasses() {
  return {
      onShaped("test-vector-break-down-bitcast", "vector.bitcast"),
      onShaped("test-vector-break-down-reduction-patterns", "vector.reduction"),
      onShaped("test-vector-chained-reduction-folding-patterns",
               "vector.reduction"),
      onShaped("test-vector-contraction-prepare-for-mmt-lowering",
               "vector.contract"),
      onShaped("test-vector-emulate-masked-load-store",
               "vector.maskedload vector.maskedstore"),
      onShaped("test-vector-extract-strided-slice-lowering",
               "vector.extract_strided_slice"),
      onShaped("test-vector-gather-lowering", "vector.gather"),
      onShaped("test-vector-linearize", "vector<", {},
               "vector.shuffle vector.shape_cast"),
      onShaped("test-bit-width-constrained-vector-linearize", "vector<",
               {{"target-vector-bitwidth", {"64", "128"}, true}}),
      onShaped("test-vector-reduction-to-contract-patterns",
               "vector.multi_reduction vector.contract", {}, "vector.contract"),
      onShaped("test-vector-scan-lowering", "vector.scan"),
      onShaped("test-vector-shuffle-lowering", "vector.shuffle"),
      onShaped("test-vector-sink-patterns",
               "vector.broadcast vector.transpose"),
      onShaped("test-vector-to-vector-lowering", "vector<", {{"unroll"}}),
      onShaped("test-vector-transfer-flatten-patterns", "vector.transfer",
               {{"target-vector-bitwidth", {"64", "128"}}},
               "memref.collapse_shape"),
      onShaped("test-vector-transfer-unrolling-patterns",
               "vector.transfer vector.gather", {{"reverse-unroll-order"}},
               "strided_slice"),
      onShaped("test-vector-transferop-opt", "vector.transfer_write"),
      onShaped("test-vector-unrolling-patterns", "vector<",
               {{"unroll-based-on-type"}}, "strided_slice"),
      onShaped("test-scalar-vector-transfer-lowering", "vector.transfer",
               {{"allow-multiple-uses"}}),
      onShaped("test-fold-arith-extf-into-vector-contract-patterns",
               "vector.contract"),
      {.name = "test-spirv-vector-unrolling",
       .phases = OnShaped,
       .since = 22,
       .actsOn = "vector<"},
      {.name = "test-vector-warp-distribute",
       .options = {{"hoist-uniform"},
                   {"distribute-transfer-write"},
                   {"propagate-distribution", {"true"}, true},
                   {"max-transfer-write-elements", {"4"}}},
       .anchor = "func.func",
       .since = 22},
      {.name = "test-emulate-narrow-int",
       .options = {{"arith-compute-bitwidth", {"1"}, true},
                   {"memref-load-bitwidth", {"8", "8", "32"}, true},
                   {"disable-atomic-rmw"}},
       .anchor = "func.func",
       .since = 22},
      {.name = "test-memref-flatten-and-vector-narrow-type-emulation",
       .anchor = "func.func",
       .since = 22},
  };
}

std::vector<PassRow> vectorPasses() {
  std::vector<PassRow> rows = patternSets();
  llvm::append_range(rows, testPasses());
  rows.push_back(onShaped("lower-vector-mask", "vector.mask"));
  return rows;
}

} // namespace phifuzz
