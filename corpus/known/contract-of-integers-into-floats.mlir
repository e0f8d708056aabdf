// Lowering a contraction of integers into a float accumulator extends them as floats.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step5})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: id = 5df3662f
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by Contract* saying /floating-point/: remove vector.contract /: \(vector<[0-9x]*i[0-9]+>.*-> \(.*f(16|32|64)/
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d1)>
#map2 = affine_map<(d0, d1) -> (d0)>
module {
  func.func @main(%arg0: vector<1xf32>, %arg1: vector<1xi32>, %arg2: vector<1x1xi32>) -> vector<1xf32> {
    %0 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg2, %arg1, %arg0 : vector<1x1xi32>, vector<1xi32> into vector<1xf32>
    return %0 : vector<1xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step5(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.lower_contraction
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
