// Vectorizing a buffer divides a subscript by four, although a padded result starts at an offset that is no multiple of it.
// Area: iree
// Origin: campaign
// Confirmed: iree-run-module prints another result than the source has.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan iree-opt-level=O3})
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 3.14
// phifuzz: antidote = wrong-result in iree-spirv-vectorize-load-store: skip if tensor.pad|tosa.pad|tensor.insert_slice|tensor.concat|tosa.concat
func.func @main(%arg0: tensor<64x4xf32>) -> tensor<67x8xf32> {
  %cst = arith.constant dense<1.000000e+00> : tensor<64x4xf32>
  %cst_0 = arith.constant dense<1.000000e+00> : tensor<4x4xf32>
  %0 = linalg.matmul ins(%arg0, %cst_0 : tensor<64x4xf32>, tensor<4x4xf32>) outs(%cst : tensor<64x4xf32>) -> tensor<64x4xf32>
  %padded = tensor.pad %0 low[2, 2] high[1, 2] {
  ^bb0(%arg1: index, %arg2: index):
    %cst_1 = arith.constant 1.000000e+00 : f32
    tensor.yield %cst_1 : f32
  } : tensor<64x4xf32> to tensor<67x8xf32>
  return %padded : tensor<67x8xf32>
}
