// Pushing a slice through a generic op gives the new output no sizes for its dynamic extents.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0},func.func(test-linalg-data-layout-propagation))
// phifuzz: entry = @main
// phifuzz: shape0 = [1]
// phifuzz: finds = invalid-ir
// phifuzz: id = 6cd2af08
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by PushDownExtractSliceOpThroughGenericOp saying /dynamic sizes/: veto linalg.generic /\?/
#map = affine_map<(d0) -> (d0)>
module {
  func.func @main(%arg0: tensor<?xi32>, %arg1: tensor<?xi32>) -> tensor<?xi32> {
    %0 = linalg.generic {indexing_maps = [#map, #map, #map], iterator_types = ["parallel"]} ins(%arg0, %arg0 : tensor<?xi32>, tensor<?xi32>) outs(%arg1 : tensor<?xi32>) attrs =  {scheduled} {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      linalg.yield %in : i32
    } -> tensor<?xi32>
    return %0 : tensor<?xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %tiled_linalg_op, %loops = transform.structured.tile_using_for %0 tile_sizes [2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
