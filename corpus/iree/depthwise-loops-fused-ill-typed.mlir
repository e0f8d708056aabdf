// Fusing the parallel loops of a depthwise convolution with a constant output makes an op whose output and result differ in type.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=hip iree-rocm-target=gfx942})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-codegen-gpu-fuse-and-hoist-parallel-loops saying /to match type of corresponding result/: skip if func.func
func.func @main(%arg0: tensor<4x10x6x4xf32>, %arg1: tensor<1x2x4x4xf32>) -> tensor<4x4x4x4x4xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<4x4x4x4x4xf32>
  %0 = linalg.depthwise_conv_2d_nhwc_hwcm {dilations = dense<2> : tensor<2xi64>, strides = dense<[3, 1]> : tensor<2xi64>} ins(%arg0, %arg1 : tensor<4x10x6x4xf32>, tensor<1x2x4x4xf32>) outs(%cst : tensor<4x4x4x4x4xf32>) -> tensor<4x4x4x4x4xf32>
  return %0 : tensor<4x4x4x4x4xf32>
}
