// The native shape of an element-wise op for SPIR-V takes the last dimension of a vector that has
// none.
// Area: gpu
// Origin: campaign
// Confirmed: mlir-opt dies.
// phifuzz: pipeline = builtin.module(test-spirv-vector-unrolling)
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in test-spirv-vector-unrolling by Unroll*: veto * /vector<[a-z]/
module {
  func.func @main(%arg0: memref<1x1xi32>, %arg1: index, %arg2: i32) -> i32 {
    %cst = arith.constant dense<2> : vector<i32>
    %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 : memref<1x1xi32>, vector<i32>
    %1 = arith.muli %cst, %0 : vector<i32>
    %2 = vector.to_elements %1 : vector<i32>
    return %2 : i32
  }
}
