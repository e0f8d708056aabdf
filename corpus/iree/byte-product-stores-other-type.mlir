// A product of bytes for Adreno stores a value of another type than its pointer's.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan iree-vulkan-target=adreno})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-convert-to-spirv saying /mismatch in result type and pointer type/: skip if func.func /xi(8|16)>/
module {
  func.func @main(%arg0: tensor<2x2xi8>, %arg1: tensor<2x8xi8>, %arg2: tensor<2x8xi8>) -> tensor<2x8xi8> {
    %0 = linalg.matmul ins(%arg0, %arg1 : tensor<2x2xi8>, tensor<2x8xi8>) outs(%arg2 : tensor<2x8xi8>) -> tensor<2x8xi8>
    return %0 : tensor<2x8xi8>
  }
}
