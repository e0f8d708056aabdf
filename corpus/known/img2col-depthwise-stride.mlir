// Turning a strided depthwise convolution into img2col makes a generic op whose operands do not fit
// its maps.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in transform-interpreter by transform.structured.convert_conv2d_to_img2col: remove linalg.depthwise*
module {
  func.func @main(%arg0: tensor<2x4x4x2xf32>, %arg1: tensor<1x1x2xf32>, %arg2: tensor<2x2x2x2xf32>) {
    %0 = linalg.depthwise_conv_2d_nhwc_hwc {scheduled, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<2x4x4x2xf32>, tensor<1x1x2xf32>) outs(%arg2 : tensor<2x2x2x2xf32>) -> tensor<2x2x2x2xf32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %img2col_tensor, %transformed = transform.structured.convert_conv2d_to_img2col %0 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
