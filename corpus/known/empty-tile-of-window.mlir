// Tiling a convolution or a pooling by a number of threads computes the window of an empty tile as
// if it had an element, which gives a slice of negative size or beyond the end.
// Area: other
// Origin: campaign
// Confirmed: The output takes a slice of size 3 * tile + window - 3, where the tile may be 0 and
// the window 1.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0},transform-interpreter{entry-point=step1})
// phifuzz: entry = @main
// phifuzz: shape0 = [22, 4, 5, 2]
// phifuzz: shape4 = [1, 1]
// phifuzz: shape5 = [5, 1, 1, 2]
// phifuzz: arg1 = 5
// phifuzz: arg2 = 22
// phifuzz: arg3 = 2
// phifuzz: arg4 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * showing undefined-behaviour: remove linalg.*conv*|linalg.pooling* in(scf.forall holds(affine.max))
module {
  func.func @main(%arg0: tensor<?x?x?x?xi32>, %arg1: index, %arg2: index, %arg3: index, %arg4: tensor<?x?xi32>, %arg5: tensor<?x?x?x?xi32>) {
    %c4 = arith.constant 4 : index
    %0 = tensor.empty(%arg1, %arg2, %c4, %arg3) : tensor<?x?x?x?xi32>
    %transposed = linalg.transpose ins(%arg0 : tensor<?x?x?x?xi32>) outs(%0 : tensor<?x?x?x?xi32>) permutation = [2, 0, 1, 3] 
    %1 = linalg.pooling_nhwc_max {dilations = dense<1> : tensor<2xi64>, scheduled, strides = dense<3> : tensor<2xi64>} ins(%transposed, %arg4 : tensor<?x?x?x?xi32>, tensor<?x?xi32>) outs(%arg5 : tensor<?x?x?x?xi32>) -> tensor<?x?x?x?xi32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %tiled_op, %forall_op = transform.structured.tile_using_forall %0 num_threads [2, 4, 3, 0, 0, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.get_producer_of_operand %0[0] : (!transform.any_op) -> !transform.any_op
      %2 = transform.get_producer_of_operand %1[0] : (!transform.any_op) -> !transform.any_op
      %fused_op, %new_containing_op = transform.structured.fuse_into_containing_op %2 into %arg0 : (!transform.any_op, !transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
