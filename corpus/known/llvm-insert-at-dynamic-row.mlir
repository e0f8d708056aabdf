// The lowering of vector.insert takes the dynamic position of a row for a constant.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Upstream: https://github.com/llvm/llvm-project/pull/183783
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(convert-vector-to-llvm)
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = f38aa648
// phifuzz: antidote = crash|invalid-ir in * by VectorInsertOpConversion: veto vector.insert /-9223372036854775808/
module {
  func.func @main(%arg0: vector<1x1x1xi32>, %arg1: index, %arg2: vector<1xi32>) -> vector<1x1x1xi32> {
    %0 = vector.insert %arg2, %arg0 [%arg1, %arg1] : vector<1xi32> into vector<1x1x1xi32>
    return %0 : vector<1x1x1xi32>
  }
}
