// Naming a dispatch dies on a `linalg.generic` with a subscript such as `d1 + 1`.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile dies.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=cuda})
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 3.14
// phifuzz: antidote = crash in iree-flow-annotate-dispatches: skip if linalg.generic /d[0-9] \+ [0-9]/
#map = affine_map<(d0, d1, d2) -> (d2, d1, d0)>
#map1 = affine_map<(d0, d1, d2) -> (d1 + 1)>
#map2 = affine_map<(d0, d1, d2) -> (d2)>
#map3 = affine_map<(d0, d1, d2) -> (d1, d2, d0)>
module {
  func.func @main(%arg0: tensor<17xi32>, %arg1: tensor<1xi32>, %arg2: tensor<2x1x2xi32>) -> tensor<2x1x2xi32> {
    %cst = arith.constant dense<1> : tensor<1x2x2xi32>
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%cst, %arg0, %arg1 : tensor<1x2x2xi32>, tensor<17xi32>, tensor<1xi32>) outs(%arg2 : tensor<2x1x2xi32>) {
    ^bb0(%in: i32, %in_0: i32, %in_1: i32, %out: i32):
      %1 = arith.minsi %in_0, %in_1 : i32
      linalg.yield %1 : i32
    } -> tensor<2x1x2xi32>
    return %0 : tensor<2x1x2xi32>
  }
}
