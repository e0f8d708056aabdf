// A multiway split by continuous tile sizes dies when the target size exceeds the loop.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in transform-interpreter by transform.structured.split: remove linalg.*
module {
  func.func @main(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<1x1x1xf32>) {
    %0 = linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<2> : tensor<2xi64>, scheduled, strides = dense<1> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<1x1x1x1xf32>, tensor<1x1x1xf32>) outs(%arg0 : tensor<1x1x1x1xf32>) -> tensor<1x1x1x1xf32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %tile_sizes, %chunk_sizes = transform.structured.continuous_tile_sizes %0 {dimension = 4 : i64, target_size = 4 : i64} : (!transform.any_op) -> !transform.any_op
      %1 = transform.structured.split %0 after %chunk_sizes  {dimension = 4 : i64, multiway} : !transform.any_op, !transform.any_op
      transform.yield 
    }
  }
}
