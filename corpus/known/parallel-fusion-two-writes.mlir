// Two parallel loops that store to one buffer through different subscripts are fused, so that two
// iterations store to one element.
// Area: other
// Origin: campaign
// Confirmed: By definition: in the output of `mlir-opt`, iterations (i, j, k) and (i, k, j) store
// different values to one element.
// Later: live in 24
// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(one-shot-bufferize{bufferize-function-boundaries=true},convert-linalg-to-parallel-loops,scf-parallel-loop-fusion)
// phifuzz: entry = @main
// phifuzz: arg0 = 0
// phifuzz: finds = wrong-result
// phifuzz: releases = 19, 22
// phifuzz: id = 240ed777
// phifuzz: antidote = wrong-result in scf-parallel-loop-fusion showing race: remove memref.store shares(memref.store)
#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d2, d1)>
module {
  func.func @kernel(%arg0: i32, %arg1: tensor<3x3x3xi32>) {
    %cst = arith.constant dense<1> : tensor<3x3x3xi32>
    %0 = linalg.copy ins(%arg1 : tensor<3x3x3xi32>) outs(%cst : tensor<3x3x3xi32>) -> tensor<3x3x3xi32>
    %1 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%0 : tensor<3x3x3xi32>) outs(%0 : tensor<3x3x3xi32>) {
    ^bb0(%in: i32, %out: i32):
      linalg.yield %arg0 : i32
    } -> tensor<3x3x3xi32>
    return
  }
  func.func @main(%arg0: i32) {
    %cst = arith.constant dense<1> : tensor<3x3x3xi32>
    call @kernel(%arg0, %cst) : (i32, tensor<3x3x3xi32>) -> ()
    return
  }
}
