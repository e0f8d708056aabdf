// Folds and lowerings of a shuffle read the first dimension of operands that have none.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-extract-strided-slice-lowering))
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash|invalid-ir in *: remove vector.shuffle /\(vector<[a-z]/
module {
  func.func @main(%arg0: vector<i32>) -> vector<2xi32> {
    %0 = vector.shuffle %arg0, %arg0 [0, 0, 0, 1] : vector<i32>, vector<i32>
    %1 = vector.extract_strided_slice %0 {offsets = [0], sizes = [2], strides = [1]} : vector<4xi32> to vector<2xi32>
    return %1 : vector<2xi32>
  }
}
