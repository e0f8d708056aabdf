// A padded `tosa.avg_pool2d` of integers divides in i64, which the emulation of that type lacks.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-spirv-emulate-i64: skip if tosa.avg_pool2d
func.func @main(%arg0: tensor<2x3x5x2xi32>) -> tensor<2x2x3x2xi32> {
  %0 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %1 = tosa.avg_pool2d %arg0, %0, %0 {acc_type = i32, kernel = array<i64: 2, 3>, pad = array<i64: 1, 0, 1, 1>, stride = array<i64: 2, 2>} : (tensor<2x3x5x2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2x2x3x2xi32>
  return %1 : tensor<2x2x3x2xi32>
}
