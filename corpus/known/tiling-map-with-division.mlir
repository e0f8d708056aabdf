// Tiling keeps an indexing map with `floordiv` or `mod` on the slice, where its loop starts from
// zero again.
// Area: other
// Origin: campaign
// Confirmed: The output's tile has the same map on a slice at `offset floordiv 2`.
// Upstream: https://github.com/llvm/llvm-project/pull/212240
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: shape0 = [5, 5]
// phifuzz: shape1 = [3, 5]
// phifuzz: arg0 = [0]
// phifuzz: arg1 = [0, 0, 0, 0, 0, 1]
// phifuzz: arg2 = 0
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result|invalid-ir in transform-interpreter by transform.structured.tile_*|transform.structured.split|transform.structured.scalarize|transform.structured.fuse*: remove linalg.generic /floordiv|ceildiv| mod /
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0 floordiv 2, d1)>
#map2 = affine_map<(d0, d1) -> ()>
module {
  func.func @main(%arg0: tensor<?x?xi32>, %arg1: tensor<?x?xi32>, %arg2: i32) -> tensor<?x?xi32> {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2, #map], iterator_types = ["parallel", "parallel"]} ins(%arg0, %arg1, %arg2 : tensor<?x?xi32>, tensor<?x?xi32>, i32) outs(%arg0 : tensor<?x?xi32>) attrs =  {scheduled} {
    ^bb0(%in: i32, %in_0: i32, %in_1: i32, %out: i32):
      linalg.yield %in_0 : i32
    } -> tensor<?x?xi32>
    return %0 : tensor<?x?xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %tiled_op, %forall_op = transform.structured.tile_using_forall %0 tile_sizes [3, 0] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
