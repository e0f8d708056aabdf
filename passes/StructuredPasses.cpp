// The sets of patterns for linalg, tensor, memref and scf, and the test passes
// that run others.

#include "passes/Rows.h"

namespace phifuzz {

/// A pass that runs one of several sets, each chosen by an option of its own.
static PassRow inModes(llvm::StringRef name, llvm::StringRef actsOn,
                       std::vector<llvm::StringRef> modes) {
  PassRow row = onShaped(name, actsOn, {{"", std::move(modes), true}});
  row.weight = 2 * row.options[0].values.size();
  return row;
}

std::vector<PassRow> structuredPasses() {
  return {
      {.name = "transform.apply_patterns.canonicalization",
       .phases = OnShaped,
       .since = 22},
      patternSet("transform.apply_patterns.linalg.decompose_pack_unpack",
                 "pack", {}, "tensor.pad linalg.transpose"),
      patternSet("transform.apply_patterns.linalg.decompose_pad", "tensor.pad",
                 {}, "linalg.fill tensor.insert_slice"),
      patternSet("transform.apply_patterns.linalg.erase_unnecessary_inputs",
                 "linalg.generic"),
      patternSet("transform.apply_patterns.linalg.fold_add_into_dest",
                 "linalg.add"),
      patternSet("transform.apply_patterns.linalg.fold_pack_unpack_into_empty",
                 "pack",
                 {{"fold_single_use_only", {"{fold_single_use_only = true}"}}}),
      patternSet(
          "transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes",
          "linalg.generic tensor.pad", {}, "_shape"),
      patternSet(
          "transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices",
          "linalg.generic tensor.pad", {}, "_slice"),
      patternSet("transform.apply_patterns.linalg.pad_vectorization",
                 "tensor.pad", {}, "vector.transfer"),
      patternSet("transform.apply_patterns.linalg.tiling_canonicalization",
                 "linalg."),
      patternSet("transform.apply_patterns.tensor.bubble_up_extract_slice",
                 "tensor.expand_shape tensor.collapse_shape"),
      patternSet("transform.apply_patterns.tensor.decompose_concat",
                 "tensor.concat", {}, "tensor.insert_slice"),
      patternSet("transform.apply_patterns.tensor.drop_redundant_insert_slice_"
                 "rank_expansion",
                 "tensor.insert_slice"),
      patternSet("transform.apply_patterns.tensor.fold_into_pack_and_unpack",
                 "pack"),
      patternSet("transform.apply_patterns.tensor.fold_tensor_empty",
                 "tensor.empty",
                 {{"fold_single_use_only", {"{fold_single_use_only = true}"}}}),
      patternSet("transform.apply_patterns.tensor.fold_tensor_subset_ops",
                 "_slice"),
      patternSet("transform.apply_patterns.tensor.fold_tensor_subset_ops_into_"
                 "vector_transfers",
                 "vector.transfer"),
      patternSet("transform.apply_patterns.tensor.merge_consecutive_insert_"
                 "extract_slice",
                 "_slice"),
      patternSet(
          "transform.apply_patterns.tensor.reassociative_reshape_folding",
          "tensor.expand_shape tensor.collapse_shape"),
      patternSet("transform.apply_patterns.tensor.rewrite_as_constant",
                 "tensor.generate tensor.pad",
                 {{"aggressive", {"aggressive"}}}),
      patternSet("transform.apply_patterns.scf.for_loop_canonicalization",
                 "scf.for"),
      patternSet("transform.apply_patterns.memref.alloc_to_alloca",
                 "memref.dealloc", {{"size_limit", {"size_limit(64)"}}}),
      patternSet("transform.apply_patterns.memref.expand_ops",
                 "memref.reshape memref.atomic_rmw"),
      patternSet("transform.apply_patterns.memref.expand_strided_metadata",
                 "memref."),
      patternSet("transform.apply_patterns.memref.extract_address_computations",
                 "memref<", {}, "memref.subview"),
      patternSet("transform.apply_patterns.memref.fold_memref_alias_ops",
                 "memref."),
      patternSet("transform.apply_patterns.memref.resolve_ranked_shaped_type_"
                 "result_dims",
                 ".dim"),

      onShaped("test-linalg-data-layout-propagation", "pack"),
      onShaped("test-linalg-decompose-ops", "linalg.generic",
               {{"remove-dead-args-and-results"}}),
      onShaped("test-linalg-drop-unit-dims", "linalg.generic", {}, "_shape"),
      onShaped("test-linalg-pad-fusion", "tensor.pad"),
      onShaped("test-linalg-rank-reduce-contraction-ops",
               "matmul matvec vecmat"),
      {.name = "pre-sparsification-rewrite",
       .phases = OnShaped,
       .since = 22,
       .actsOn = "linalg.generic tensor.concat tensor.cast"},
      onShaped("simplify-depthwise-conv", "linalg.depthwise_conv_2d_nhwc_hwcm"),
      inModes("test-linalg-elementwise-fusion-patterns", "linalg.generic",
              {"fuse-generic-ops", "fuse-multiuse-producer",
               "fuse-with-reshape-by-expansion",
               "fuse-with-reshape-by-collapsing",
               "collapse-dimensions-control=0,1"}),
      inModes("test-linalg-transform-patterns", "linalg. tensor.pad",
              {"test-bubble-up-extract-slice-op-pattern",
               "test-decompose-linalg-pack", "test-decompose-pad-tensor",
               "test-decompose-tensor-unpack", "test-erase-unnecessary-inputs",
               "test-erase-unused-operands-and-results",
               "test-fold-into-pack-and-unpack",
               "test-simplify-pack-unpack-patterns",
               "test-swap-extract-slice-with-fill-pattern",
               "test-swap-subtensor-padtensor",
               "test-vector-transfer-forwarding-patterns"}),
      inModes("test-tensor-transform-patterns", "_slice _shape",
              {"test-expand-shape-bubbling",
               "test-fold-consecutive-insert-extract-slice",
               "test-fold-constant-extract-slice",
               "test-fold-extract-from-collapse-shape",
               "test-reassociative-reshape-folding",
               "test-rewrite-extract-slice-from-collapse-shape"}),
  };
}

} // namespace phifuzz
