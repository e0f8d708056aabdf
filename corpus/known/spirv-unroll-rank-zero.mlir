// Unrolling vectors for SPIR-V takes the last dimension of one that has none, in a signature and in an element-wise op.
// Area: gpu
// Origin: campaign
// Confirmed: mlir-opt dies.
// Upstream: https://github.com/llvm/llvm-project/pull/203291
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(test-spirv-vector-unrolling)
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in test-spirv-vector-unrolling by *VectorUnroll: remove func.func /vector<[a-z]/
module {
  func.func @main() -> vector<f32> {
    %cst = arith.constant dense<1.000000e+00> : vector<f32>
    return %cst : vector<f32>
  }
}

// -----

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
