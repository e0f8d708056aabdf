// Vectorizing a `tensor.extract` takes its subscript for one lane of the innermost loop, although
// an outer loop has more.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step2})
// phifuzz: entry = @main
// phifuzz: shape1 = [1, 1]
// phifuzz: shape2 = [1, 1, 1]
// phifuzz: arg0 = 0
// phifuzz: finds = invalid-ir
// phifuzz: id = 851e996f
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in transform-interpreter saying /different number of elements at source/: remove tensor.extract needs(linalg.index)
#map = affine_map<(d0, d1, d2) -> (d0, d2, d1)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
module {
  func.func @main(%arg0: index, %arg1: tensor<?x1xi32>, %arg2: tensor<?x1x?xi32>, %arg3: index, %arg4: tensor<?x?x1xi32>) {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2, #map2], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg4, %arg1, %arg2 : tensor<?x?x1xi32>, tensor<?x1xi32>, tensor<?x1x?xi32>) outs(%arg2 : tensor<?x1x?xi32>) attrs =  {scheduled} {
    ^bb0(%in: i32, %in_0: i32, %in_1: i32, %out: i32):
      %1 = linalg.index 0 : index
      %extracted = tensor.extract %arg2[%arg3, %1, %arg0] : tensor<?x1x?xi32>
      linalg.yield %extracted : i32
    } -> tensor<?x1x?xi32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step2(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %0 vector_sizes [6, 1, 1] {vectorize_nd_extract} : !transform.any_op
      transform.yield 
    }
  }
}
