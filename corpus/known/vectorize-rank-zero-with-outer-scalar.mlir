// Vectorizing a generic op of rank 0 mixes a vector of rank 0 with a scalar from outside.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(linalg-inline-scalar-operands,transform-interpreter{entry-point=step3})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in transform-interpreter on linalg.generic saying /same type/: remove linalg.generic /iterator_types = \[\]/
#map = affine_map<() -> ()>
module {
  func.func @main(%arg0: i32, %arg1: tensor<i32>) -> tensor<i32> {
    %0 = linalg.generic {indexing_maps = [#map, #map], iterator_types = []} ins(%arg1 : tensor<i32>) outs(%arg1 : tensor<i32>) {
    ^bb0(%in: i32, %out: i32):
      %1 = arith.minui %in, %arg0 : i32
      linalg.yield %1 : i32
    } -> tensor<i32>
    return %0 : tensor<i32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step3(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      %1 = transform.structured.vectorize_children_and_apply_patterns %0 {vectorize_nd_extract} : (!transform.op<"func.func">) -> !transform.any_op
      transform.yield 
    }
  }
}
