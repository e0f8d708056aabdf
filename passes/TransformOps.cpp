// The transform ops that need to know nothing about their target. Those that
// take sizes or permutations for its loops are written by `schedule`.

#include "passes/Rows.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz {

static PassRow onEach(llvm::StringRef name, llvm::StringRef target,
                      llvm::StringRef operands,
                      std::vector<PassOption> options = {},
                      llvm::StringRef makes = {}) {
  PassRow row = patternSet(name, target, std::move(options), makes);
  row.weight = target == "func.func" ? 1 : 4;
  row.script = {operands, target};
  return row;
}

static PassRow onlyFor(llvm::StringRef actsOn, PassRow row,
                       unsigned assumes = 0) {
  row.actsOn = actsOn;
  row.assumes = assumes;
  row.weight = 4;
  return row;
}

static PassRow copyingBodies(PassRow row) {
  row.assumes = row.revokes = ShallowLoops;
  return row;
}

static PassRow withLiberty(llvm::StringRef name, unsigned liberties) {
  return {.name = name, .since = 22, .liberties = liberties};
}

std::vector<PassRow> transformOps() {
  return {
      onEach("transform.apply_cse", "func.func", "to %op : T"),
      onEach("transform.apply_dce", "func.func", "to %op : T"),
      onEach("transform.apply_licm", "scf.for", "to %op : T"),
      onEach("transform.structured.lower_pack", "linalg.pack",
             "%op {} : (T) -> (!transform.op<\"tensor.pad\">, "
             "!transform.op<\"tensor.expand_shape\">, "
             "!transform.op<\"linalg.transpose\">)",
             {{"lowerPadLikeWithInsertSlice",
               {"lowerPadLikeWithInsertSlice = false"}}},
             "tensor.pad tensor.expand_shape"),
      onEach("transform.structured.lower_unpack", "linalg.unpack",
             "%op {} : (T) -> (!transform.op<\"tensor.empty\">, "
             "!transform.op<\"linalg.transpose\">, "
             "!transform.op<\"tensor.collapse_shape\">, "
             "!transform.op<\"tensor.extract_slice\">)",
             {{"lowerUnpadLikeWithExtractSlice",
               {"lowerUnpadLikeWithExtractSlice = false"}}},
             "tensor.collapse_shape tensor.extract_slice"),
      onEach("transform.structured.decompose_interface", "linalg.softmax",
             "%op {} : (T) -> (R)", {}, "linalg.generic"),
      onEach("transform.structured.insert_slice_to_copy", "tensor.insert_slice",
             "%op {} : (T) -> (R)", {}, "linalg.copy"),
      onEach("transform.structured.linalg_copy_to_memref", "linalg.copy",
             "%op {} : (T) -> (R)"),
      onEach("transform.structured.rewrite_in_destination_passing_style",
             "tensor.pad tensor.generate tensor.from_elements",
             "%op {} : (T) -> (R)", {}, "linalg.generic"),
      onEach("transform.structured.bufferize_to_allocation",
             "tensor.pad tensor.insert_slice linalg.generic", "%op {} : T",
             {{"memcpy_op",
               {"memcpy_op = \"memref.copy\"", "memcpy_op = \"linalg.copy\""}},
              {"bufferize_destination_only", {"bufferize_destination_only"}}}),
      onEach("transform.structured.gpu.map_copy_to_threads",
             "linalg.copy tensor.pad",
             "%op total_num_threads = 4 desired_bit_alignment = 32 : (T) -> "
             "(R, R)",
             {}, "scf.forall"),
      onlyFor("tensor.empty",
              onEach("transform.structured.eliminate_empty_tensors",
                     "func.func", "%op {} : T")),
      onlyFor(
          "linalg. tensor.pad",
          onEach("transform.structured.vectorize_children_and_apply_patterns",
                 "func.func", "%op {} : (T) -> (R)",
                 {{"fold_type_extensions_into_contract",
                   {"fold_type_extensions_into_contract"}},
                  {"vectorize_padding", {"vectorize_padding"}},
                  {"vectorize_nd_extract", {"vectorize_nd_extract"}},
                  {"flatten_1d_depthwise_conv", {"flatten_1d_depthwise_conv"}},
                  {"disable_multi_reduction_to_contract_patterns",
                   {"disable_multi_reduction_to_contract_patterns"}},
                  {"disable_transfer_permutation_map_lowering_patterns",
                   {"disable_transfer_permutation_map_lowering_patterns"}}},
                 "vector< vector.transfer_write vector.contract "
                 "vector.multi_reduction vector.broadcast vector.transpose")),
      // It is wrong by design for a loop of no trips, unless it is told to
      // look.
      onlyFor(
          "vector.transfer_write",
          onEach("transform.structured.hoist_redundant_vector_transfers",
                 "func.func", "%op {} : (T) -> (R)",
                 {{"verify_non_zero_trip", {"verify_non_zero_trip"}, true}}),
          OnlySequentialBuffers),
      onlyFor("scf.for",
              onEach("transform.structured.hoist_redundant_vector_broadcasts",
                     "func.func", "%op {} : (T) -> (R)")),

      onEach("transform.loop.coalesce", "scf.for", "%op : (T) -> (T)"),
      onEach("transform.loop.forall_to_for", "scf.forall",
             "%op {} : (T) -> (R)", {}, "scf.for"),
      onEach("transform.loop.forall_to_parallel", "scf.forall",
             "%op {} : (T) -> (R)"),
      onEach("transform.loop.hoist_loop_invariant_subsets", "scf.for",
             "%op {} : T"),
      onEach("transform.loop.outline", "scf.for", "%op {} : (T) -> (R, R)",
             {{"func_name", {"func_name = \"outlined\""}, true}}, "func.call"),
      copyingBodies(onEach("transform.loop.peel", "scf.for",
                           "%op {} : (T) -> (R, R)",
                           {{"peel_front", {"peel_front = true"}}})),
      onEach("transform.loop.parallel_for_to_nested_fors", "scf.parallel",
             "%op {} : (T) -> (R)", {}, "scf.for"),
      onEach("transform.loop.promote_if_one_iteration", "scf.for",
             "%op {} : T"),
      copyingBodies(onEach("transform.loop.unroll", "scf.for", "%op {} : T",
                           {{"factor", {"factor = 2", "factor = 3"}, true}})),
      onEach("transform.tensor.make_loop_independent",
             "tensor.empty tensor.pad", "%op {} : (T) -> (R)",
             {{"num_loops", {"num_loops = 1"}, true}}),
      onEach("transform.memref.make_loop_independent", "memref.alloca",
             "%op {} : (T) -> (R)", {{"num_loops", {"num_loops = 1"}, true}}),
      onlyFor("memref.alloc",
              onEach("transform.memref.erase_dead_alloc_and_stores",
                     "func.func", "%op {} : (T) -> ()")),
      onlyFor("memref.alloc",
              onEach("transform.memref.multibuffer", "memref.alloc",
                     "%op {} : (T) -> (R)",
                     {{"factor", {"factor = 2", "factor = 3"}, true}}),
              OnlySequentialBuffers),

      onEach("transform.bufferization.empty_tensor_to_alloc_tensor",
             "tensor.empty",
             "%op : (T) -> (!transform.op<\"bufferization.alloc_tensor\">)"),
      onlyFor("tensor.empty",
              onEach("transform.bufferization.eliminate_empty_tensors",
                     "func.func", "%op {} : T")),

      // A script's author may use these, and accepts what they need not keep.
      withLiberty("transform.structured.tile_using_forall",
                  AssumesIndependence),
      withLiberty("transform.loop.unroll_and_jam", ReordersFloats),
      withLiberty("transform.loop.fuse_sibling", TrustsItsUser),
      withLiberty("transform.scf.take_assumed_branch", TrustsItsUser),
      withLiberty("transform.structured.replace", TrustsItsUser),
      withLiberty("transform.affine.simplify_bounded_affine_ops",
                  TrustsItsUser),
  };
}

} // namespace phifuzz
