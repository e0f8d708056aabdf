// Patterns that exchange the loops or operands of a contraction leave its `vector.mask` as it was.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-contraction-prepare-for-mmt-lowering))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * saying /expects a .* mask for the maskable/: remove vector.mask
// phifuzz: antidote = wrong-result in * by ContractionOp*Lowering: remove vector.mask child(vector.contract /kind<add>/)
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d1, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d1, d0)>
module {
  func.func @main(%arg0: vector<2x1xi32>, %arg1: vector<2x2xi32>, %arg2: vector<1x2x2xi1>, %arg3: vector<1x2xi32>) -> vector<2x1xi32> {
    %0 = vector.mask %arg2 { vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %arg3, %arg1, %arg0 : vector<1x2xi32>, vector<2x2xi32> into vector<2x1xi32> } : vector<1x2x2xi1> -> vector<2x1xi32>
    return %0 : vector<2x1xi32>
  }
}

// -----
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step6})
// phifuzz: entry = @main
// phifuzz: arg0 = [0, 0, 1]
// phifuzz: arg1 = [0]
// phifuzz: arg2 = [1]
// phifuzz: arg3 = [0, 1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d1, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d1, d0)>
module {
  func.func @main(%arg0: vector<2x2x1xi1>, %arg1: vector<2x2xi32>, %arg2: vector<2x1xi32>, %arg3: vector<2x1xi32>) -> vector<2x2xi32> {
    %0 = vector.mask %arg0 { vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %arg3, %arg2, %arg1 : vector<2x1xi32>, vector<2x1xi32> into vector<2x2xi32> } : vector<2x2x1xi1> -> vector<2x2xi32>
    return %0 : vector<2x2xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step6(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.lower_contraction
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
