// An i32 that is a product with 3 is assumed to be an unsigned multiple of 3, although it is negative or has wrapped.
// Area: iree
// Origin: campaign
// Confirmed: By rule: the kernel's `llvm.intr.assume` is false for a negative zero point, which LLVM leaves undefined.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=cuda})
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 3.14
// phifuzz: antidote = wrong-result in iree-stream-annotate-dispatch-assumptions showing undefined-behaviour: skip if func.func
func.func @main(%arg0: tensor<3x9x11x1xi8>, %arg1: tensor<i32>) -> tensor<3x3x3x3xi32> {
  %cst = arith.constant dense<1> : tensor<1x3x1x3xi8>
  %extracted = tensor.extract %arg1[] : tensor<i32>
  %c1_i32 = arith.constant 1 : i32
  %cst_0 = arith.constant dense<1> : tensor<3x3x3x3xi32>
  %0 = linalg.conv_2d_nhwc_hwcf_q {dilations = dense<2> : tensor<2xi64>, strides = dense<[3, 2]> : tensor<2xi64>} ins(%arg0, %cst, %extracted, %c1_i32 : tensor<3x9x11x1xi8>, tensor<1x3x1x3xi8>, i32, i32) outs(%cst_0 : tensor<3x3x3x3xi32>) -> tensor<3x3x3x3xi32>
  return %0 : tensor<3x3x3x3xi32>
}
