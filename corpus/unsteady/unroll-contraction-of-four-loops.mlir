// The test of vector unrolling gives a contraction of four loops a shape of three, and the pattern
// reads past it.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt does not finish in some runs, and does in others.
// phifuzz: pipeline = builtin.module(func.func(test-vector-to-vector-lowering{unroll=true}))
// phifuzz: entry = @main
// phifuzz: finds = hang
// phifuzz: releases = 22
// phifuzz: antidote = hang|crash|invalid-ir|wrong-result in test-vector-to-vector-lowering with /unroll=true/: remove vector.contract
#map = affine_map<(d0, d1, d2, d3) -> (d0, d2, d3)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d1, d2, d3)>
#map2 = affine_map<(d0, d1, d2, d3) -> (d0, d1)>
module {
  func.func @main(%arg0: vector<2x2xindex>, %arg1: vector<2x2x2xindex>, %arg2: vector<2x2x2xindex>) -> vector<2x2xindex> {
    %0 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction", "reduction"], kind = #vector.kind<add>} %arg2, %arg1, %arg0 : vector<2x2x2xindex>, vector<2x2x2xindex> into vector<2x2xindex>
    return %0 : vector<2x2xindex>
  }
}
