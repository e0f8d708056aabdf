// Dropping the unit dimensions of a pad uses its padding constant outside the region that defines
// it.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Upstream: https://github.com/llvm/llvm-project/issues/203813
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(linalg-fold-unit-extent-dims)
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash|invalid-ir in linalg-fold-unit-extent-dims|test-linalg-drop-unit-dims|transform-interpreter: remove tensor.pad child(arith.constant)
module {
  func.func @main(%arg0: tensor<1x1xi32>) {
    %padded = tensor.pad %arg0 low[1, 0] high[0, 0] {
    ^bb0(%arg1: index, %arg2: index):
      %c1_i32 = arith.constant 1 : i32
      tensor.yield %c1_i32 : i32
    } : tensor<1x1xi32> to tensor<2x1xi32>
    return
  }
}
