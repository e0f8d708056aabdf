// Breaking down a reduction dies on a vector of rank 0.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-break-down-reduction-patterns))
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash|invalid-ir in test-vector-break-down-reduction-patterns: remove vector.reduction /\(vector<[a-z]/
module {
  func.func @main(%arg0: vector<i32>) -> i32 {
    %0 = vector.reduction <add>, %arg0 : vector<i32> into i32
    return %0 : i32
  }
}
