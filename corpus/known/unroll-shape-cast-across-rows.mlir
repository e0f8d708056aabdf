// Unrolling a shape cast slices its source beyond a dimension that the tile does not divide.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-unrolling-patterns))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by UnrollShapeCastPattern: veto vector.shape_cast
module {
  func.func @main(%arg0: vector<2x3x4xi32>) -> vector<6x4xi32> {
    %0 = vector.shape_cast %arg0 : vector<2x3x4xi32> to vector<6x4xi32>
    return %0 : vector<6x4xi32>
  }
}
