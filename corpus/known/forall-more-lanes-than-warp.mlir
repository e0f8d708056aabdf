// The trip count of a loop over lanes is checked against the size of the block, not of the warp.
// The iterations beyond the warp's last lane never run.
// Area: gpu
// Origin: campaign
// Confirmed: By definition: in the output of `mlir-opt` the lane is the thread id modulo 2, so
// column 2 is never written.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter)
// phifuzz: entry = @fill
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in transform-interpreter: remove scf.forall /gpu.lane/
module attributes {transform.with_named_sequence} {
  func.func @fill(%out: memref<2x3xi32>) {
    %c1 = arith.constant 1 : index
    %one = arith.constant 1 : i32
    gpu.launch blocks(%a, %b, %c) in (%ga = %c1, %gb = %c1, %gc = %c1) threads(%d, %e, %f) in (%td = %c1, %te = %c1, %tf = %c1) {
      scf.forall (%warp) in (2) {
        scf.forall (%lane) in (3) {
          memref.store %one, %out[%warp, %lane] : memref<2x3xi32>
        } {mapping = [#gpu.lane<linear_dim_0>]}
      } {mapping = [#gpu.warp<linear_dim_0>]}
      gpu.terminator
    }
    return
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %launch = transform.structured.match ops{["gpu.launch"]} in %root : (!transform.any_op) -> !transform.any_op
    %mapped = transform.gpu.map_nested_forall_to_threads %launch block_dims = [4, 1, 1] sync_after_distribute = false warp_size = 2 : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
