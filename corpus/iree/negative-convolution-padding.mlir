// Padding a strided convolution that does not use all of its input asks for a negative amount.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=hip iree-rocm-target=gfx1100})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-codegen-gpu-pad-convs|iree-codegen-gpu-apply-padding-level saying /non-negative/: skip if func.func
func.func @main(%arg0: tensor<2x8x2x5xi8>, %arg1: tensor<2x1x5x5xi8>, %arg2: tensor<2x2x2x5xi32>) -> tensor<2x2x2x5xi32> {
  %c1_i32 = arith.constant 1 : i32
  %0 = linalg.conv_2d_nhwc_hwcf_q {dilations = dense<1> : tensor<2xi64>, strides = dense<[2, 1]> : tensor<2xi64>} ins(%arg0, %arg1, %c1_i32, %c1_i32 : tensor<2x8x2x5xi8>, tensor<2x1x5x5xi8>, i32, i32) outs(%arg2 : tensor<2x2x2x5xi32>) -> tensor<2x2x2x5xi32>
  return %0 : tensor<2x2x2x5xi32>
}
