// Vectorizing a generic op of rank 0 makes a gather with a scalar for its indices.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(func.func(test-linalg-drop-unit-dims),transform-interpreter{entry-point=step2})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in transform-interpreter saying /must be vector of integer or index/: remove linalg.generic holds(tensor.extract) /iterator_types = \[\]/
#map = affine_map<(d0) -> (d0)>
module {
  func.func @main(%arg0: tensor<1xf32>, %arg1: tensor<1xi1>, %arg2: tensor<1xf32>, %arg3: tensor<1xf32>) -> tensor<1xi1> {
    %c0 = arith.constant 0 : index
    %0 = linalg.generic {indexing_maps = [#map, #map, #map, #map], iterator_types = ["parallel"]} ins(%arg3, %arg1, %arg2 : tensor<1xf32>, tensor<1xi1>, tensor<1xf32>) outs(%arg1 : tensor<1xi1>) {
    ^bb0(%in: f32, %in_0: i1, %in_1: f32, %out: i1):
      %extracted = tensor.extract %arg0[%c0] : tensor<1xf32>
      %1 = arith.bitcast %extracted : f32 to i32
      %2 = arith.trunci %1 : i32 to i1
      linalg.yield %2 : i1
    } -> tensor<1xi1>
    return %0 : tensor<1xi1>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step2(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      %1 = transform.structured.vectorize_children_and_apply_patterns %0 : (!transform.op<"func.func">) -> !transform.any_op
      transform.yield 
    }
  }
}
