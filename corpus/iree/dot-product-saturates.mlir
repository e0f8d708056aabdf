// A product of bytes becomes a dot product whose accumulation saturates, where the source's wraps.
// Area: iree
// Origin: campaign
// Confirmed: iree-run-module prints another result than the source has.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan iree-vulkan-target=valhall})
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 3.14
// phifuzz: antidote = wrong-result in iree-spirv-initial-vector-lowering showing wrong-number: skip if linalg.*|tosa.* /xi8>.*xi32>/
func.func @main(%arg0: tensor<2x8xi8>, %arg1: tensor<2x8xi32>, %arg2: tensor<8x8xi8>) -> tensor<2x8xi32> {
  %0 = linalg.matmul {cast = #linalg.type_fn<cast_signed>} ins(%arg0, %arg2 : tensor<2x8xi8>, tensor<8x8xi8>) outs(%arg1 : tensor<2x8xi32>) -> tensor<2x8xi32>
  return %0 : tensor<2x8xi32>
}
