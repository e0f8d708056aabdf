// Folding unit dimensions of a strided convolution leaves an operand too short for its map.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=cuda iree-cuda-target=sm_80})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-dispatch-creation-fold-unit-extent-dims saying /inferred input/: skip if linalg.*conv*|linalg.pooling*|linalg.generic|tosa.*
// phifuzz: antidote = wrong-result|crash in iree-dispatch-creation-fold-unit-extent-dims showing undefined-behaviour: skip if linalg.*conv*|linalg.pooling*
func.func @main(%arg0: tensor<2x5x3x6x2xf16>, %arg1: tensor<1x1x3x2x2xf16>, %arg2: tensor<2x2x2x2x2x2xf16>) -> tensor<2x2x2x2x2x2xf16> {
  %0 = linalg.depthwise_conv_3d_ndhwc_dhwcm {strides = dense<[3, 1, 3]> : tensor<3xi64>} ins(%arg0, %arg1 : tensor<2x5x3x6x2xf16>, tensor<1x1x3x2x2xf16>) outs(%arg2 : tensor<2x2x2x2x2x2xf16>) -> tensor<2x2x2x2x2x2xf16>
  return %0 : tensor<2x2x2x2x2x2xf16>
}
