// Why `list forms` has gaps. The first row that matches gives the reason.

#include "harness/census/Census.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::census {

/// What an op's definition admits and the rest of the op rules out.
static constexpr Gap impossible[] = {
    {"linalg\\..*", ".* vector", "structured ops work on tensors and memrefs"},
    {"linalg\\.(.*matmul|.*matvec|.*vecmat|.*mmt4d|dot|.*conv_.*|pooling_.*|"
     "fill_rng_2d)",
     ".* rank .", "its indexing maps fix the rank"},
    {"linalg\\.(add|sub|mul|div.*|max|min|select|elementwise|contract|dot|.*"
     "matmul|.*matvec|.*vecmat|.*mmt4d|.*conv_.*|pooling_.*)",
     ".* of index", "the body of a named op cannot be built for `index`"},
    {"linalg.select", ".* of complex",
     "its body takes only floats and integers"},
    {"linalg.fill_rng_2d", ".* of (complex|index)", "its body makes a float"},
    {"linalg.dot", ".* dynamic", "its result has no dimension"},
    {"linalg\\.(abs|ceil|erf|exp|floor|log|negf|powf|reciprocal|round|rsqrt|"
     "sqrt|square|tanh|softmax)",
     ".* of .*", "its body takes only floats"},
    {"linalg\\.(.*_q|quantized_.*|.*_unsigned)", ".* of (floats|complex)",
     "its body takes only integers"},
    {"linalg\\.(max|min|pooling_.*_(max|min))", ".* of complex",
     "complex numbers have no order"},
    {"linalg\\.(pack|unpack|softmax|transpose)|memref.collapse_shape|tensor\\."
     "(collapse_shape|concat|gather|scatter)|vector\\.(compressstore|"
     "expandload|gather|scatter|maskedload|maskedstore)",
     ".* rank 0", "it needs a dimension"},
    {"linalg.unpack", ".* rank 1", "a tile adds a dimension"},
    {"vector\\.(reduction|outerproduct)", ".* rank [23]",
     "it takes one dimension at most"},
    {"memref.dma_start", ".* (tensor|vector)",
     "it takes only memrefs and indices"},
    {"vector\\..*", ".* of complex", "no vector holds complex numbers"},
    {"vector\\.(transfer_read|transfer_write)|bufferization.materialize_in_"
     "destination",
     ".* vector", "it takes only tensors and memrefs"},
    {"vector.type_cast", ".* dynamic", "it takes only static shapes"},
    {"(linalg|tensor).yield|memref.atomic_yield",
     ".* (dynamic|static|memref|tensor|rank .)", "it yields one element"},
    {"gpu.return", ".+", "a kernel returns nothing"},
    {"arith.constant", ".* dynamic", "a constant has a static shape"},
    {"tosa.const", ".* dynamic", "a constant has a static shape"},
    {"tosa\\.(arithmetic_right_shift|bitwise_.*|clz|logical_.*_shift|reduce_"
     "(all|any)|table|rescale|argmax)",
     ".* of floats", "the TOSA specification gives it only integers"},
    {"tosa\\.(ceil|erf|exp|floor|log|pow|reciprocal|rsqrt|sigmoid|tanh|r?"
     "fft2d)",
     ".* of integers", "the TOSA specification gives it only floats"},
};

static constexpr Gap ops[] = {
    {"gpu\\.(create_.*|destroy_.*|sddmm.*|spgemm_.*|spm.*|set_csr_pointers)",
     ".*", "it calls a vendor's sparse library"},
    {"gpu.binary", ".*", "it needs a vendor's runtime"},
    {"gpu\\.host_(un)?register", ".*", "its operand has no rank"},
    {"gpu\\.(cluster_.*|dynamic_shared_memory)", ".*",
     "the machine has no clusters and no dynamic shared memory"},
    {"gpu\\.(func|launch|launch_func)", ".*([cC]luster|dynamicShared).*",
     "the machine has no clusters and no dynamic shared memory"},
    {"gpu.subgroup_mma_.*", ".*", "its statement does not write this form"},
    {"gpu\\.(alloc|func|launch_func|module)|linalg.generic", "with .*",
     "only a back end or a runtime reads it"},
    {"gpu\\.(subgroup_broadcast|warp_execute_on_lane_0|yield|launch_func|"
     "printf)",
     ".+", "kernels exchange only numbers and short vectors"},
    {"vector\\.(scalable\\..*|vscale)", ".*",
     "the reference has no scalable vectors"},
    {"linalg.winograd_.*", ".*",
     "its constants are the lowering's own, so nothing else defines it"},
    {"complex.atan2|tosa\\.(.*block_scaled|variable.*)", ".*",
     "the reference lacks it"},
    {"tosa.custom", ".*", "it has no meaning of its own"},
    {"tosa\\.(apply_scale|rescale)", "rounding_mode=INEXACT_ROUND",
     "its result is left open"},
    {"tosa.apply_scale", ".+", "the reference runs it on scalars and vectors"},
    {"tosa\\..*conv.d", ".* dynamic", "its lowering needs static shapes"},
    {"arith\\.(bitcast|index_cast|index_castui|constant)", ".* memref",
     "nothing says what it does to a memref"},
    {"tensor.scatter", "without unique", "its verifier asks for the promise"},
    {"bufferization.to_tensor", "without restrict",
     "no bufferization takes it"},
    {"memref.global", "without initial_value", "its data is in another module"},
    {"vector.mask", "with passthru", "no op that is generated takes one"},
    {"(linalg|tosa)\\.[a-z]*", ".* rank 0",
     "it is drawn too rarely for the sample"},
    {"linalg.fill_rng_2d|memref.dma_wait", ".* of .*",
     "its statement draws one type of element"},
    {".*", "fastmath=.*", "it is drawn too rarely for the sample"},
    {".*", ".* of (complex|index)", "these elements are drawn too rarely"},
    {"(scf\\.(parallel|reduce|reduce.return)|memref.alloca_scope.*|vector."
     "yield)",
     ".* memref", "regions are not made to give buffers"},
    {"(linalg|tensor).yield|memref.atomic_yield", ".* vector",
     "no element is a vector"},
    {"linalg.contract|memref.transpose|scf.forall|tensor\\.(pad|parallel_"
     "insert_slice)|vector\\.(print|scan|yield)",
     ".* rank .", "its statement does not draw this rank"},
    {"bufferization.alloc_tensor|cf.switch|vector.print",
     "with (memory_space|stringLiteral)|without case_values",
     "its statement does not write this form"},
};

static constexpr Gap passes[] = {
    {"(transform\\.(apply_patterns\\.)?)?(.*-)?(arm|amx|x86vector|xegpu|xevm|"
     "emitc|apfloat|openmp|omp|mpi)([-_.].*)?|form-expressions",
     ".*", "no target has its ops"},
    {".*(llvm|nvvm|rocdl|amdgpu|nvgpu|libm|async).*|gpu-module-to-binary|"
     "convert-vector-to-gpu",
     ".*", "no route to the llvm dialect draws it"},
    {".*(spars|quant|shard|shape-(to|con|com)|mlprogram|pdl).*", ".*",
     "no generator writes its dialect"},
    {"print-.*|view-op-graph|snapshot-op-locations|strip-debuginfo|"
     "topological-sort|opt-reduction-pass|reduction-tree|tosa-validate|"
     "transform-(dialect-check-uses|infer-effects|preload-library)|"
     "(spirv|tosa)-attach-target|tosa-make-broadcastable",
     ".*", "it changes nothing that runs"},
    {"memref-emulate-wide-int|tosa-convert-integer-type-to-signless|tosa-"
     "narrow-.*|convert-linalg-to-std",
     ".*", "it changes what a function takes or calls"},
    {"affine-pipeline-data-transfer|decorate-spirv-composite-type-layout|"
     "spirv-promote-to-replicated-constants|convert-memref-to-spirv|"
     "test-scf-parallel-loop-collapsing|tosa-arith-const-to-tosa-const",
     ".*", "no route makes what it needs"},
    {"affine-.*|arith-emulate-wide-int|buffer-results-to-out-params|"
     "canonicalize|composite-fixed-point-pass|convert-.*|generate-runtime-"
     "verification|gpu-kernel-outlining|inline|linalg-morph-ops|map-memref-"
     "spirv-storage-class|math-expand-ops|one-shot-bufferize|openacc-.*|"
     "promote-buffers-to-stack|resolve-.*|tosa-to-linalg|transform-interpreter",
     ".+", "its row does not draw this option"},
    {"transform\\.(alternatives|apply_registered_pass|cast|collect_matching|"
     "dlti.query|foreach_match|get_.*|include|match\\..*|merge_handles|"
     "num_associations|param.constant|print|replicate|select|split_handle|"
     "verify)",
     "", "it steers a script, and changes no program"},
    {"transform\\.(affine.simplify_bounded_affine_ops|func\\..*|loop\\.(fuse_"
     "sibling|unroll_and_jam|pipeline)|scf.take_assumed_branch|structured."
     "replace|memref.alloca_to_global)",
     "", "whether it is legal is its user's to check"},
    {"transform\\.(apply_conversion_patterns.*|type_conversion.*|"
     "bufferization\\.(one_shot_bufferize|buffer_loop_hoisting)|affine."
     "simplify_min_max_affine_ops)",
     "", "a pass that is drawn does the same"},
    {"transform.structured\\..*winograd.*", "",
     "the reference lacks the ops that it makes"},
};

std::vector<Gap> statedGaps() {
  std::vector<Gap> all(std::begin(impossible), std::end(impossible));
  for (Gap &gap : all)
    gap.isImpossible = true;
  llvm::append_range(all, ops);
  llvm::append_range(all, passes);
  return all;
}

} // namespace phifuzz::census
