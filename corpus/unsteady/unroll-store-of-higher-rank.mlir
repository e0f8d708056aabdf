// Unrolling a load, a store or a reduction reads past a target shape of too few dimensions.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies under `MALLOC_PERTURB_=170` on such a store, and may else drop it.
// phifuzz: pipeline = builtin.module(func.func(test-vector-unrolling-patterns))
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash|invalid-ir|wrong-result in test-vector-unrolling-patterns: remove vector.store|vector.load|vector.multi_reduction /vector<[0-9]+x[0-9]+x[0-9]/
module {
  func.func @main(%arg0: memref<2x2x2xi32>, %arg1: index, %arg2: index, %arg3: vector<2x2x2xi32>) {
    vector.store %arg3, %arg0[%arg1, %arg1, %arg2] : memref<2x2x2xi32>, vector<2x2x2xi32>
    return
  }
}
