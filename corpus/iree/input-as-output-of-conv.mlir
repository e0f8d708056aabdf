// A convolution that has one tensor as its input and its output makes the canonicalizer of flow die.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile dies on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=hip iree-rocm-target=gfx942})
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 3.14
// phifuzz: antidote = crash in iree-flow-canonicalize: skip if linalg.* repeats
func.func @main(%arg0: tensor<2x2x2xf32>, %arg1: tensor<1x2x2xf32>) -> tensor<2x2x2xf32> {
  %0 = linalg.conv_1d_nwc_wcf {dilations = dense<1> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<2x2x2xf32>, tensor<1x2x2xf32>) outs(%arg0 : tensor<2x2x2xf32>) -> tensor<2x2x2xf32>
  return %0 : tensor<2x2x2xf32>
}
