// The fold of `vector.insert` into a constant takes poison for a dense attribute.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-extract-strided-slice-lowering))
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in * saying /vector::InsertOp::fold|DenseElementsAttr::get/: remove vector.shuffle|vector.insert|vector.extract /(array<i64|mask = \[)[^>]*-1/
// phifuzz: antidote = crash in * saying /vector::InsertOp::fold/: remove ub.poison
module {
  func.func @main(%arg0: vector<1xf32>) -> vector<2xf32> {
    %cst = arith.constant dense<0x7F800000> : vector<1xf32>
    %0 = vector.shuffle %cst, %arg0 [1, 0, -1, 1] : vector<1xf32>, vector<1xf32>
    %1 = vector.extract_strided_slice %0 {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
    return %1 : vector<2xf32>
  }
}
