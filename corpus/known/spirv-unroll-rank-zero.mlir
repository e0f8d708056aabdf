// Unrolling a function's vectors for SPIR-V takes the last dimension of one that has none.
// Area: gpu
// Origin: campaign
// Confirmed: mlir-opt dies.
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
