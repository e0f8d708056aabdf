// Unrolling a broadcast to a shape of lower rank makes a slice with too few strides.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-unrolling-patterns))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash in * by UnrollBroadcastPattern: veto vector.broadcast
module {
  func.func @main(%arg0: vector<4x4xi32>) -> vector<1x4x4xi32> {
    %0 = vector.broadcast %arg0 : vector<4x4xi32> to vector<1x4x4xi32>
    return %0 : vector<1x4x4xi32>
  }
}
