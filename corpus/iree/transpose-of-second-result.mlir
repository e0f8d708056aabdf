// Moving a transpose into a `linalg.generic` of two results drops one of its outputs.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=hip iree-rocm-target=gfx942})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-global-opt-propagate-linalg-transpose saying /number of yield values/: skip if linalg.generic
#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d1, d2, d0)>
func.func @main(%arg0: tensor<2x2x2xi32>, %arg1: tensor<2x2x2xi32>, %arg2: tensor<2xi32>) -> (tensor<2x2x2xi32>, tensor<2xi32>) {
  %c1_i32 = arith.constant 1 : i32
  %0:2 = linalg.generic {indexing_maps = [#map, #map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0, %arg0 : tensor<2x2x2xi32>, tensor<2x2x2xi32>) outs(%arg1, %arg0 : tensor<2x2x2xi32>, tensor<2x2x2xi32>) {
  ^bb0(%in: i32, %in_0: i32, %out: i32, %out_1: i32):
    linalg.yield %c1_i32, %in : i32, i32
  } -> (tensor<2x2x2xi32>, tensor<2x2x2xi32>)
  %transposed = linalg.transpose ins(%0#1 : tensor<2x2x2xi32>) outs(%arg0 : tensor<2x2x2xi32>) permutation = [1, 0, 2]
  %reduced = linalg.reduce ins(%transposed : tensor<2x2x2xi32>) outs(%arg2 : tensor<2xi32>) dimensions = [0, 2]
    (%in: i32, %init: i32) {
      linalg.yield %init : i32
    }
  return %0#0, %reduced : tensor<2x2x2xi32>, tensor<2xi32>
}
