// Flattening takes the tensor of a transfer for a memref.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0},flatten-memref)
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: id = 55338605
// phifuzz: releases = 22
// phifuzz: antidote = crash in flatten-memref: remove vector.transfer_* /tensor</
module {
  func.func @main(%arg0: tensor<4x5xi32>) -> tensor<1x1x5x4xi32> {
    %cst = arith.constant dense<1> : tensor<1x1x5x4xi32>
    %pack = linalg.pack %arg0 inner_dims_pos = [1, 0] inner_tiles = [5, 4] into %cst : tensor<4x5xi32> -> tensor<1x1x5x4xi32>
    return %pack : tensor<1x1x5x4xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      %1 = transform.structured.vectorize_children_and_apply_patterns %0 : (!transform.op<"func.func">) -> !transform.any_op
      transform.yield 
    }
  }
}
