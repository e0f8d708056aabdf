// Two chained sums are merged by adding their vectors, although those differ in length.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-chained-reduction-folding-patterns))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by ChainedReduction saying /same type/: veto vector.reduction
module {
  func.func @main(%arg0: i32) -> i32 {
    %cst = arith.constant dense<1> : vector<2xi32>
    %0 = vector.reduction <add>, %cst, %arg0 : vector<2xi32> into i32
    %cst_0 = arith.constant dense<1> : vector<1xi32>
    %1 = vector.reduction <add>, %cst_0, %0 : vector<1xi32> into i32
    return %1 : i32
  }
}
