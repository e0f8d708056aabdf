// Transposing a convolution's filter makes its `tensor.empty` without dynamic sizes.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 1, 1, 1]
// phifuzz: shape1 = [1, 1, 1, 1]
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash in transform-interpreter by transform.structured.transpose_conv2d: remove linalg.conv* /\?/
module {
  func.func @main(%arg0: tensor<?x?x?x?xi32>, %arg1: tensor<?x?x?x?xi32>, %arg2: tensor<?x?x?x?xi32>) {
    %0 = linalg.conv_2d_nhwc_fhwc {dilations = dense<[2, 1]> : tensor<2xi64>, scheduled, strides = dense<[1, 3]> : tensor<2xi64>} ins(%arg0, %arg2 : tensor<?x?x?x?xi32>, tensor<?x?x?x?xi32>) outs(%arg1 : tensor<?x?x?x?xi32>) -> tensor<?x?x?x?xi32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.structured.transpose_conv2d %0 : (!transform.any_op) -> !transform.any_op
      transform.yield 
    }
  }
}
