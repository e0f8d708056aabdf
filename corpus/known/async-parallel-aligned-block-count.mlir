// The block size is rounded up to whole inner loops after the number of blocks was worked out, so a
// block too many runs.
// Area: other
// Origin: campaign
// Confirmed: The output dispatches two blocks of four for four iterations.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(one-shot-bufferize{bufferize-function-boundaries=true},convert-linalg-to-parallel-loops,async-parallel-for{min-task-size=3})
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = [0, 1]
// phifuzz: arg2 = [0, 0, 0, 1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in async-parallel-for: remove scf.parallel /: \(index, index, index, index/
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d1, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module {
  func.func @main(%arg0: memref<2x2xi32>, %arg1: tensor<2x2xi32>, %arg2: tensor<2x2xi32>) {
    %0 = linalg.matmul indexing_maps = [#map, #map1, #map2] ins(%arg2, %arg1 : tensor<2x2xi32>, tensor<2x2xi32>) outs(%arg1 : tensor<2x2xi32>) -> tensor<2x2xi32>
    bufferization.materialize_in_destination %0 in restrict writable %arg0 : (tensor<2x2xi32>, memref<2x2xi32>) -> ()
    return
  }
}
