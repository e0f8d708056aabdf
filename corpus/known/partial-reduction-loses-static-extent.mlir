// Tiling a reduction to threads gives its partial result a dynamic extent where the output's is
// static.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step3})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in transform-interpreter by transform.structured.tile_reduction_using_for* saying /init dimensions/: remove linalg.* /\?/
module {
  func.func @main(%arg0: tensor<1x1x1x1xi8>, %arg1: i32, %arg2: i32, %arg3: tensor<1x1x1x?x1xi32>, %arg4: tensor<1x1x?x1xi8>) {
    %c1 = arith.constant 1 : index
    %extracted_slice = tensor.extract_slice %arg0[0, 0, %c1, %c1] [1, 1, 1, %c1] [1, 1, 1, 1] : tensor<1x1x1x1xi8> to tensor<1x1x1x?xi8>
    %0 = linalg.depthwise_conv_2d_nhwc_hwcm_q {dilations = dense<2> : tensor<2xi64>, scheduled, strides = dense<2> : tensor<2xi64>} ins(%extracted_slice, %arg4, %arg1, %arg2 : tensor<1x1x1x?xi8>, tensor<1x1x?x1xi8>, i32, i32) outs(%arg3 : tensor<1x1x1x?x1xi32>) -> tensor<1x1x1x?x1xi32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step3(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %fill_op, %split_op, %combining_op, %forall_op = transform.structured.tile_reduction_using_forall %0 by num_threads = [0, 0, 0, 0, 0, 2, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
