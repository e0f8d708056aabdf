// A reduction of dynamic shape with unit dimensions keeps a transfer of rank 2 or more, which no pass breaks down.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan iree-vulkan-target=valhall})
// phifuzz: entry = @main
// phifuzz: shape0 = [2, 1, 2, 1]
// phifuzz: shape1 = [1]
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-spirv-vectorize-load-store saying /should be broken down/: skip if linalg.*|tosa.* /\?/
#map = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d1)>
func.func @main(%arg0: tensor<?x?x2x1xi32>, %arg1: tensor<?xi32>) -> tensor<?xi32> {
  %c1_i32 = arith.constant 1 : i32
  %c1 = arith.constant 1 : index
  %dim = tensor.dim %arg0, %c1 : tensor<?x?x2x1xi32>
  %0 = tensor.empty(%dim) : tensor<?xi32>
  %1 = linalg.fill ins(%c1_i32 : i32) outs(%0 : tensor<?xi32>) -> tensor<?xi32>
  %2 = linalg.generic {indexing_maps = [#map, #map1, #map1], iterator_types = ["reduction", "parallel", "reduction", "reduction"]} ins(%arg0, %arg1 : tensor<?x?x2x1xi32>, tensor<?xi32>) outs(%1 : tensor<?xi32>) {
  ^bb0(%in: i32, %in_0: i32, %out: i32):
    %3 = arith.minsi %in, %out : i32
    linalg.yield %3 : i32
  } -> tensor<?xi32>
  return %2 : tensor<?xi32>
}
