// Tiling and fusing along a reduction moves the producer of the output into that loop, so each step
// starts from the fill again.
// Area: other
// Origin: campaign
// Confirmed: In the output the `linalg.fill` stands inside the loop over the reduction.
// Upstream: https://github.com/llvm/llvm-project/issues/58398
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 2]
// phifuzz: shape2 = [1, 2]
// phifuzz: arg0 = [1]
// phifuzz: arg1 = [1]
// phifuzz: arg2 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in transform-interpreter by transform.structured.fuse: remove linalg.* feeds(linalg.* /scheduled/)
// phifuzz: antidote = wrong-result in transform-interpreter by transform.structured.fuse: remove linalg.fill feeds(tensor.pad); remove tensor.pad feeds(linalg.*)
module {
  func.func @main(%arg0: tensor<?x2xf32>, %arg1: tensor<2x2xf32>, %arg2: tensor<?x2xf32>) -> tensor<?x2xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %0 = linalg.fill ins(%cst : f32) outs(%arg2 : tensor<?x2xf32>) -> tensor<?x2xf32>
    %1 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>, scheduled} ins(%arg0, %arg1 : tensor<?x2xf32>, tensor<2x2xf32>) outs(%0 : tensor<?x2xf32>) -> tensor<?x2xf32>
    return %1 : tensor<?x2xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %transformed, %loops:2 = transform.structured.fuse %0 tile_sizes [2, 0, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
