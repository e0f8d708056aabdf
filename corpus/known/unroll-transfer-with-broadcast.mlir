// Unrolling a transfer to a shape of lower rank keeps the whole permutation map.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-transfer-unrolling-patterns))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash in * by UnrollTransfer*Pattern: veto vector.transfer_* /vector<[0-9]+x[0-9]+x[0-9]/
#map = affine_map<(d0, d1) -> (d1, d0, 0)>
module {
  func.func @main(%arg0: memref<1x4xi32>, %arg1: i32, %arg2: index) -> vector<1x4x4xi32> {
    %0 = vector.transfer_read %arg0[%arg2, %arg2], %arg1 {in_bounds = [false, false, true], permutation_map = #map} : memref<1x4xi32>, vector<1x4x4xi32>
    return %0 : vector<1x4x4xi32>
  }
}
