// Many patterns rewrite the op inside a `vector.mask` into several, which its region cannot hold.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Upstream: https://github.com/llvm/llvm-project/pull/221307
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(convert-vector-to-scf)
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash in * saying /expects only one operation to mask|expects a MaskableOp/: remove vector.mask
// phifuzz: antidote = invalid-ir|crash in test-vector-unrolling-patterns|test-spirv-vector-unrolling: remove vector.mask
#map = affine_map<(d0, d1, d2) -> (d1, d2, 0)>
module {
  func.func @main(%arg0: memref<1x1x1xi32>, %arg1: i32, %arg2: vector<1x1xi1>) -> vector<1x1x1xi32> {
    %c0 = arith.constant 0 : index
    %0 = vector.mask %arg2 { vector.transfer_read %arg0[%c0, %c0, %c0], %arg1 {in_bounds = [false, true, true], permutation_map = #map} : memref<1x1x1xi32>, vector<1x1x1xi32> } : vector<1x1xi1> -> vector<1x1x1xi32>
    return %0 : vector<1x1x1xi32>
  }
}
