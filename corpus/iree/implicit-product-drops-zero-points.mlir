// A quantized convolution becomes a plain product of matrices, without the zero points that its body subtracts.
// Area: iree
// Origin: campaign
// Confirmed: By rule: the IR after iree-codegen-convolution-to-igemm has lost both subtractions. It needs a GPU to run.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=hip iree-rocm-target=gfx942})
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 3.14
// phifuzz: antidote = wrong-result in iree-affine-expand-index-ops|iree-codegen-convolution-to-igemm|iree-convert-to-rocdl|iree-convert-to-nvvm showing wrong-number: skip if tosa.*conv*|linalg.*conv*_q
func.func @main(%arg0: tensor<1x3x4x2xi8>, %arg1: tensor<3x3x2x2xi8>, %arg2: tensor<4xi32>) -> tensor<1x2x3x4xi32> {
  %0 = "tosa.const"() <{values = dense<-128> : tensor<1xi8>}> : () -> tensor<1xi8>
  %1 = tosa.depthwise_conv2d %arg0, %arg1, %arg2, %0, %0 {acc_type = i32, dilation = array<i64: 1, 2>, pad = array<i64: 2, 0, 1, 2>, stride = array<i64: 2, 1>} : (tensor<1x3x4x2xi8>, tensor<3x3x2x2xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x3x4xi32>
  return %1 : tensor<1x2x3x4xi32>
}
