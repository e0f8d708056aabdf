// Tiling a reduction into partial ones does not add the tile's offset to `linalg.index`.
// Area: other
// Origin: campaign
// Confirmed: The tiled op of the output uses `linalg.index` as it is.
// Upstream: https://github.com/llvm/llvm-project/pull/188261
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: arg0 = [1]
// phifuzz: arg1 = 0
// phifuzz: arg2 = [0]
// phifuzz: arg3 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in transform-interpreter by transform.structured.tile_reduction_using_for*: remove linalg.index
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> ()>
module {
  func.func @main(%arg0: tensor<3x3xi32>, %arg1: index, %arg2: tensor<i32>, %arg3: tensor<3x3xi32>) -> tensor<i32> {
    %0 = linalg.generic {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction", "reduction"]} ins(%arg0, %arg3 : tensor<3x3xi32>, tensor<3x3xi32>) outs(%arg2 : tensor<i32>) attrs =  {scheduled} {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      %1 = linalg.index 1 : index
      %extracted = tensor.extract %arg0[%1, %arg1] : tensor<3x3xi32>
      %2 = arith.addi %extracted, %out : i32
      linalg.yield %2 : i32
    } -> tensor<i32>
    return %0 : tensor<i32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %fill_op, %split_op, %combining_op, %for_op = transform.structured.tile_reduction_using_for %0 by tile_sizes = [0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
