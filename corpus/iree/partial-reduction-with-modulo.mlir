// A reduction with a `mod` in an indexing map is given a partial reduction, which cannot pack it.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=cuda})
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 1, 1]
// phifuzz: shape1 = [1, 1, 1]
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-codegen-gpu-pack-partial-reductions: skip if linalg.generic
#map = affine_map<(d0, d1, d2) -> (d2, d1, d0)>
#map1 = affine_map<(d0, d1, d2) -> (d0 mod 2, d1, d2 mod 2)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1 + 1, d2)>
#map3 = affine_map<(d0, d1, d2) -> ()>
func.func @main(%arg0: tensor<?x?x?xf32>, %arg1: tensor<?x?x?xf32>, %arg2: tensor<f32>) -> tensor<f32> {
  %0 = linalg.generic {indexing_maps = [#map, #map1, #map2, #map3], iterator_types = ["reduction", "reduction", "reduction"]} ins(%arg0, %arg0, %arg1 : tensor<?x?x?xf32>, tensor<?x?x?xf32>, tensor<?x?x?xf32>) outs(%arg2 : tensor<f32>) {
  ^bb0(%in: f32, %in_0: f32, %in_1: f32, %out: f32):
    %1 = arith.minimumf %in_0, %out : f32
    linalg.yield %1 : f32
  } -> tensor<f32>
  return %0 : tensor<f32>
}
