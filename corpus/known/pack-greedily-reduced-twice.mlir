// Greedy packing takes a dimension of the output for a reduction of the product, and leaves a loop
// that no map has.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step1})
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 1, 1]
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in transform-interpreter by transform.structured.pack_greedily saying /non-invertible/: remove linalg.generic
#map = affine_map<(d0, d1, d2, d3) -> (d1, d3, d0, d2)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d1, d3)>
module {
  func.func @main(%arg0: tensor<?x1x1xi32>, %arg1: tensor<1x1xi32>, %arg2: tensor<1x1x?x1xi32>) {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["reduction", "parallel", "reduction", "parallel"]} ins(%arg2, %arg0 : tensor<1x1x?x1xi32>, tensor<?x1x1xi32>) outs(%arg1 : tensor<1x1xi32>) {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      linalg.yield %out : i32
    } -> tensor<1x1xi32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.structured.pack_greedily %0 matmul_packed_sizes = [3, 3, 2] matmul_inner_dims_order = [2, 0, 1] : (!transform.any_op) -> !transform.any_op
      transform.yield 
    }
  }
}
