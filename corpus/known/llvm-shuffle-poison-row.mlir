// The lowering of a vector.shuffle of rows extracts row -1 for a poison position.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(convert-vector-to-llvm)
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = 7b22fed1
// phifuzz: antidote = invalid-ir in * by VectorShuffleOpConversion: veto vector.shuffle /-1/
module {
  func.func @main(%arg0: vector<4x1xi32>) -> vector<2x1xi32> {
    %0 = vector.shuffle %arg0, %arg0 [-1, 7] : vector<4x1xi32>, vector<4x1xi32>
    return %0 : vector<2x1xi32>
  }
}
