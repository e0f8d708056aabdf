// Breaking down a bitcast dies on a vector of rank 0.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-break-down-bitcast))
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in * by BreakDownVectorBitCast: veto vector.bitcast /vector<[a-z]/
module {
  func.func @main(%arg0: vector<i32>) -> vector<f32> {
    %0 = vector.bitcast %arg0 : vector<i32> to vector<f32>
    return %0 : vector<f32>
  }
}
