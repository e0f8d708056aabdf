// A select by a tensor of booleans for Adreno leaves an op of another dialect in the SPIR-V module.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan iree-vulkan-target=adreno})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-convert-to-spirv saying /can only contain spirv/: skip if arith.select|tosa.select|linalg.select
module {
  func.func @main(%arg0: tensor<3x16x16xi1>, %arg1: tensor<3x16x16xi32>, %arg2: tensor<3x16x16xi32>) -> tensor<3x16x16xi32> {
    %0 = arith.select %arg0, %arg1, %arg2 : tensor<3x16x16xi1>, tensor<3x16x16xi32>
    return %0 : tensor<3x16x16xi32>
  }
}
