// A strided slice with fewer offsets than dimensions is folded over the unrolled parts to one of
// another type.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-unrolling-patterns))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by fold on vector.extract_strided_slice: remove vector.extract_strided_slice
module {
  func.func @main(%arg0: i32) -> vector<1x4xi32> {
    %0 = vector.broadcast %arg0 : i32 to vector<4x4xi32>
    %1 = vector.extract_strided_slice %0 {offsets = [2], sizes = [1], strides = [1]} : vector<4x4xi32> to vector<1x4xi32>
    return %1 : vector<1x4xi32>
  }
}
