// Without grid_dims the grid takes its sizes from the first three linear dimensions, so the
// iterations of a fourth never run.
// Area: gpu
// Origin: campaign
// Confirmed: By definition: the output of `mlir-opt` launches one block for two iterations, so
// element 1 is never written.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter)
// phifuzz: entry = @fill
// phifuzz: finds = wrong-result
// phifuzz: releases = 19, 22
// phifuzz: antidote = wrong-result in transform-interpreter: remove scf.forall /block<linear_dim_[3-9]/
module attributes {transform.with_named_sequence} {
  func.func @fill(%out: memref<2xi32>) {
    %one = arith.constant 1 : i32
    scf.forall (%i) in (2) {
      memref.store %one, %out[%i] : memref<2xi32>
    } {mapping = [#gpu.block<linear_dim_3>]}
    return
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %launch = transform.gpu.map_forall_to_blocks %root generate_gpu_launch : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
