// Unrolling a gather to a shape of lower rank makes slices with too few sizes.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// phifuzz: pipeline = builtin.module(func.func(test-vector-transfer-unrolling-patterns))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash in * by UnrollGatherPattern: veto vector.gather
module {
  func.func @main(%arg0: tensor<2xf32>, %arg1: vector<2x2x2xf32>, %arg2: index, %arg3: vector<2x2x2xindex>) -> vector<2x2x2xf32> {
    %cst = arith.constant dense<true> : vector<2x2x2xi1>
    %0 = vector.gather %arg0[%arg2] [%arg3], %cst, %arg1 : tensor<2xf32>, vector<2x2x2xindex>, vector<2x2x2xi1>, vector<2x2x2xf32> into vector<2x2x2xf32>
    return %0 : vector<2x2x2xf32>
  }
}
