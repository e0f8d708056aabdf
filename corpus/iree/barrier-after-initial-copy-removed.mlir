// The barrier between the copy of a reduction's initial values and their use by other threads is removed.
// Area: iree
// Origin: campaign
// Confirmed: By rule: two threads of a workgroup write one word with no barrier between them, and one order gives a wrong result.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=cuda})
// phifuzz: entry = @main
// phifuzz: shape0 = [2, 1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 3.14
// phifuzz: antidote = wrong-result in gpu-eliminate-barriers showing race: skip if linalg.generic results
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0)>
func.func @main(%arg0: tensor<2x?xf32>, %arg1: tensor<2xi32>, %arg2: tensor<2xf32>) -> (tensor<2xi32>, tensor<2xf32>) {
  %c1_i32 = arith.constant 1 : i32
  %cst = arith.constant dense<1> : tensor<2xi32>
  %0:2 = linalg.generic {indexing_maps = [#map, #map1, #map1, #map1], iterator_types = ["parallel", "reduction"]} ins(%arg0, %arg1 : tensor<2x?xf32>, tensor<2xi32>) outs(%cst, %arg2 : tensor<2xi32>, tensor<2xf32>) {
  ^bb0(%in: f32, %in_0: i32, %out: i32, %out_1: f32):
    %1 = arith.xori %c1_i32, %out : i32
    linalg.yield %1, %in : i32, f32
  } -> (tensor<2xi32>, tensor<2xf32>)
  return %0#0, %0#1 : tensor<2xi32>, tensor<2xf32>
}
