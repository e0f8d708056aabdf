// Vector distribution fails on a pooling of dynamic shape.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=hip iree-rocm-target=gfx942})
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 1]
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-llvmgpu-vector-distribute saying /failed to distribute/: skip if linalg.pooling*|linalg.*conv*|linalg.reduce /\?/
func.func @main(%arg0: tensor<?x?xf32>, %arg1: tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32> {
  %cst = arith.constant 1.000000e+00 : f32
  %0 = linalg.fill ins(%cst : f32) outs(%arg1 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  %1 = linalg.pooling_nhwc_max {dilations = dense<[2, 1]> : tensor<2xi64>} ins(%0, %arg0 : tensor<?x?x?x?xf32>, tensor<?x?xf32>) outs(%0 : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return %1 : tensor<?x?x?x?xf32>
}
