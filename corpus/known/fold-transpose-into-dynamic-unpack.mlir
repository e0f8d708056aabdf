// Folding a transpose of dynamic shape into an unpack does not end.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt does not finish.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 2, 1, 1]
// phifuzz: finds = hang
// phifuzz: releases = 22
// phifuzz: antidote = hang|crash in transform-interpreter|test-linalg-transform-patterns: remove linalg.transpose /\?/ feeds(linalg.unpack)
module {
  func.func @main(%arg0: tensor<1x2x?x1xi32>, %arg1: tensor<?x1xi32>, %arg2: tensor<?x1x1x2xi32>) -> tensor<?x1xi32> {
    %transposed = linalg.transpose ins(%arg0 : tensor<1x2x?x1xi32>) outs(%arg2 : tensor<?x1x1x2xi32>) permutation = [2, 0, 3, 1] 
    %unpack = linalg.unpack %transposed inner_dims_pos = [1, 0] inner_tiles = [1, 2] into %arg1 : tensor<?x1x1x2xi32> -> tensor<?x1xi32>
    return %unpack : tensor<?x1xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.tensor.fold_into_pack_and_unpack
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
