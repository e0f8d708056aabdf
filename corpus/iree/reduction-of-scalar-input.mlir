// Vector distribution has no layout for a reduction that reads a tensor of rank 0.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=hip iree-rocm-target=gfx942})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-llvmgpu-vector-distribute saying /failed to distribute/: skip if linalg.generic /tensor<[a-z]/
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> ()>
#map2 = affine_map<(d0, d1) -> (d0)>
func.func @main(%arg0: tensor<1x128xi32>, %arg1: tensor<1xi32>, %arg2: tensor<i32>) -> tensor<1xi32> {
  %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"]} ins(%arg0, %arg2 : tensor<1x128xi32>, tensor<i32>) outs(%arg1 : tensor<1xi32>) {
  ^bb0(%in: i32, %in_0: i32, %out: i32):
    %1 = arith.addi %out, %in_0 : i32
    linalg.yield %1 : i32
  } -> tensor<1xi32>
  return %0 : tensor<1xi32>
}
