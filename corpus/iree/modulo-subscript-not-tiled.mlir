// Tile sizes ignore a `mod` or `floordiv` in an indexing map, and tiling then gives up.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=local iree-hal-local-target-device-backends=llvm-cpu})
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 1]
// phifuzz: shape1 = [1]
// phifuzz: shape2 = [1, 1]
// phifuzz: shape3 = [1]
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-llvmcpu-*|iree-codegen-gpu-apply-tiling-level saying /semi-affine/: skip if linalg.generic
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0)>
#map2 = affine_map<(d0, d1) -> (d1, d0 mod 2)>
#map3 = affine_map<(d0, d1) -> (d1)>
func.func @main(%arg0: tensor<?x?xf32>, %arg1: tensor<?xf32>, %arg2: tensor<?x?xf32>, %arg3: tensor<?xf32>) -> tensor<?xf32> {
  %0 = linalg.generic {indexing_maps = [#map, #map1, #map2, #map3], iterator_types = ["reduction", "parallel"]} ins(%arg0, %arg1, %arg2 : tensor<?x?xf32>, tensor<?xf32>, tensor<?x?xf32>) outs(%arg3 : tensor<?xf32>) {
  ^bb0(%in: f32, %in_0: f32, %in_1: f32, %out: f32):
    linalg.yield %in_1 : f32
  } -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
