// Splitting a reduction takes every subscript for a single loop, which that of a convolution's
// window is not.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step1})
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash|invalid-ir in transform-interpreter by transform.structured.split_reduction: remove linalg.*conv*|linalg.pooling*
module {
  func.func @main(%arg0: tensor<3xi32>, %arg1: tensor<3xi32>, %arg2: tensor<1xi32>) {
    %0 = linalg.conv_1d {scheduled} ins(%arg0, %arg1 : tensor<3xi32>, tensor<3xi32>) outs(%arg2 : tensor<1xi32>) -> tensor<1xi32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %init_or_alloc_op, %fill_op, %split_linalg_op, %combining_linalg_op = transform.structured.split_reduction %0 {split_factor = 3 : i64} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
