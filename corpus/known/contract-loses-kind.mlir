// Patterns that make a new `vector.contract` from an old one leave out its kind, so a maximum
// becomes a sum.
// Area: other
// Origin: campaign
// Confirmed: The output has `kind<add>`.
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: arg0 = 1
// phifuzz: arg1 = 1
// phifuzz: arg2 = 1
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by CombineContract*|CanonicalizeContractMatmulToMMT|FoldArithExtIntoContractionOp*: veto vector.contract not /kind<add>/
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module {
  func.func @main(%arg0: vector<1x1xi32>, %arg1: vector<1x1xi32>, %arg2: vector<1x1xi32>) -> vector<1x1xi32> {
    %0 = vector.transpose %arg0, [1, 0] : vector<1x1xi32> to vector<1x1xi32>
    %1 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<maxsi>} %0, %arg1, %arg2 : vector<1x1xi32>, vector<1x1xi32> into vector<1x1xi32>
    return %1 : vector<1x1xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.reduction_to_contract
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
