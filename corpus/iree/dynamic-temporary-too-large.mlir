// A fused operand of dynamic size gets workgroup memory for the largest size that it could have.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan})
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 1]
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-codegen-gpu-check-resource-usage: skip if linalg.*|tosa.* /\?/
func.func @main(%arg0: tensor<1x?xi32>, %arg1: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %c0_i32 = arith.constant 0 : i32
  %c1 = arith.constant 1 : index
  %dim = tensor.dim %arg0, %c1 : tensor<1x?xi32>
  %0 = tensor.empty(%dim) : tensor<?x1xi32>
  %1 = linalg.fill ins(%c0_i32 : i32) outs(%0 : tensor<?x1xi32>) -> tensor<?x1xi32>
  %2 = linalg.matmul ins(%arg0, %1 : tensor<1x?xi32>, tensor<?x1xi32>) outs(%arg1 : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %2 : tensor<1x1xi32>
}
