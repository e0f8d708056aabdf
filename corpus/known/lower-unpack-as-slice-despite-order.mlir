// An unpack with outer dimensions of one element is lowered to a slice whose sizes stand in the
// order of its result, not of its source.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|wrong-result in transform-interpreter by transform.structured.lower_unpack: remove linalg.unpack /tensor<1x/
module {
  func.func @main(%arg0: tensor<1x1x4xf32>) {
    %cst = arith.constant dense<1.000000e+00> : tensor<4x1xf32>
    %unpack = linalg.unpack %arg0 outer_dims_perm = [1, 0] inner_dims_pos = [0] inner_tiles = [4] into %cst : tensor<1x1x4xf32> -> tensor<4x1xf32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.unpack"]} in %arg0 : (!transform.any_op) -> !transform.op<"linalg.unpack">
      %empty_op, %transpose_op, %collapse_shape_op, %extract_slice_op = transform.structured.lower_unpack %0 : (!transform.op<"linalg.unpack">) -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
      transform.yield 
    }
  }
}
