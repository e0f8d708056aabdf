// A `linalg.unpack` of dynamic shape cannot be tiled to invocations.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-spirv-tile-and-distribute saying /tile to invocations/: skip if linalg.unpack|linalg.pack
func.func @main(%arg0: tensor<5x?x5xi32>, %arg1: tensor<5x?x2x4xi32>) -> tensor<5x?x5xi32> {
  %unpack = linalg.unpack %arg1 inner_dims_pos = [2] inner_tiles = [4] into %arg0 : tensor<5x?x2x4xi32> -> tensor<5x?x5xi32>
  return %unpack : tensor<5x?x5xi32>
}
