// Without vector sizes, a depthwise convolution with a dynamic number of channels is vectorized
// with the marker of a dynamic extent as its size.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(canonicalize,transform-interpreter{entry-point=step1})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: id = e7d68620
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash in transform-interpreter by transform.structured.vectorize*|VectorizationPattern: remove linalg.depthwise_conv_1d* /\?>?x[a-z]/
module {
  func.func @main(%arg0: tensor<1x1x?xi32>, %arg1: tensor<1x?xi32>) -> tensor<1x1x?xi32> {
    %c1 = arith.constant 1 : index
    %0 = tensor.empty(%c1) : tensor<1x1x?xi32>
    %1 = linalg.depthwise_conv_1d_nwc_wc {scheduled, strides = dense<3> : tensor<1xi64>} ins(%0, %arg1 : tensor<1x1x?xi32>, tensor<1x?xi32>) outs(%arg0 : tensor<1x1x?xi32>) -> tensor<1x1x?xi32>
    return %1 : tensor<1x1x?xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %0 : !transform.any_op
      transform.yield 
    }
  }
}
