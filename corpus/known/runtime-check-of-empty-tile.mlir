// Tiling by a number of threads makes empty slices that start beyond the end, and the runtime check
// of slices aborts on those.
// Area: other
// Origin: campaign
// Confirmed: The output asserts that the offset lies within the tensor.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step2},generate-runtime-verification)
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in generate-runtime-verification: remove tensor.extract_slice|memref.subview in(scf.forall)
module {
  func.func @main(%arg0: tensor<1x1x1xi32>, %arg1: tensor<1x1x1xi32>) {
    %0 = linalg.add {scheduled} ins(%arg0, %arg0 : tensor<1x1x1xi32>, tensor<1x1x1xi32>) outs(%arg1 : tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step2(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %tiled_op, %forall_op = transform.structured.tile_using_forall %0 num_threads [3, 2, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
