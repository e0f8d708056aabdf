// Where a product's output has N before M, the fragment that `mma.sync` gives is stored without
// being transposed.
// Area: iree
// Origin: campaign
// Confirmed: By rule: the result of `nvgpu.mma.sync` has its rows first, and the kernel casts it to
// a shape that has the columns first.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=cuda iree-cuda-target=sm_80})
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 3.14
// phifuzz: antidote = wrong-result in iree-linalg-ext-to-loops with /device=cuda/ showing wrong-number: skip if linalg.* /xb?f16>/
module {
  func.func @main(%arg0: tensor<2x2x2x2x3xf16>, %arg1: tensor<2x2x2x2x2xf16>, %arg2: tensor<2x2x2x1x1xf16>) -> tensor<2x2x2x2x2xf16> {
    %0 = linalg.conv_2d_ngchw_fgchw {dilations = dense<1> : tensor<2xi64>, strides = dense<[1, 2]> : tensor<2xi64>} ins(%arg0, %arg2 : tensor<2x2x2x2x3xf16>, tensor<2x2x2x1x1xf16>) outs(%arg1 : tensor<2x2x2x2x2xf16>) -> tensor<2x2x2x2x2xf16>
    return %0 : tensor<2x2x2x2x2xf16>
  }
}
