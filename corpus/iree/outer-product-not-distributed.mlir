// A product with a reduced extent of one leaves a write outside the loop over threads.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=hip iree-rocm-target=gfx942})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-codegen-gpu-verify-distribution: skip if linalg.*|tosa.*
func.func @main(%arg0: tensor<65x1xf32>, %arg1: tensor<1x5xf32>, %arg2: tensor<65x5xf32>) -> tensor<65x5xf32> {
  %0 = linalg.matmul ins(%arg0, %arg1 : tensor<65x1xf32>, tensor<1x5xf32>) outs(%arg2 : tensor<65x5xf32>) -> tensor<65x5xf32>
  return %0 : tensor<65x5xf32>
}
