// The threads of a product race where an unpacked tensor is both a factor and the accumulator.
// Area: iree
// Origin: campaign
// Confirmed: iree-run-module prints another result than the source has.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan iree-vulkan-target=rdna3 iree-opt-level=O3})
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 3.14
// phifuzz: antidote = wrong-result in iree-codegen-gpu-distribute-scf-for showing race: skip if linalg.unpack
func.func @main(%arg0: tensor<1x8x1x8x4xf32>, %arg1: tensor<4x8x8xf32>) -> tensor<4x8x8xf32> {
  %0 = tensor.empty() : tensor<4x8x8xf32>
  %unpack = linalg.unpack %arg0 outer_dims_perm = [0, 2, 1] inner_dims_pos = [1, 0] inner_tiles = [8, 4] into %0 : tensor<1x8x1x8x4xf32> -> tensor<4x8x8xf32>
  %1 = linalg.batch_matmul ins(%unpack, %arg1 : tensor<4x8x8xf32>, tensor<4x8x8xf32>) outs(%unpack : tensor<4x8x8xf32>) -> tensor<4x8x8xf32>
  return %1 : tensor<4x8x8xf32>
}
