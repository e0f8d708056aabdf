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
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d1, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d1, d0)>
module {
  func.func @main(%arg0: vector<2x1xi32>, %arg1: vector<2x2xi32>, %arg2: vector<1x2x2xi1>, %arg3: vector<1x2xi32>) -> vector<2x1xi32> {
    %0 = vector.mask %arg2 { vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %arg3, %arg1, %arg0 : vector<1x2xi32>, vector<2x2xi32> into vector<2x1xi32> } : vector<1x2x2xi1> -> vector<2x1xi32>
    return %0 : vector<2x1xi32>
  }
}
