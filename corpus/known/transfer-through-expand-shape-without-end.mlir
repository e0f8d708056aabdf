// Folding `expand_shape` into a transfer that reads the added dimension does not end.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt does not finish.
// Upstream: https://github.com/llvm/llvm-project/pull/188964
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step1})
// phifuzz: entry = @main
// phifuzz: shape0 = [1]
// phifuzz: arg1 = 0
// phifuzz: arg2 = 0
// phifuzz: finds = hang
// phifuzz: releases = 22
// phifuzz: antidote = hang|crash in transform-interpreter|fold-memref-alias-ops: remove vector.transfer_* needs0(memref.expand_shape)
module {
  func.func @main(%arg0: memref<?xi32>, %arg1: index, %arg2: index, %arg3: i32) {
    %expand_shape = memref.expand_shape %arg0 [[0, 1, 2]] output_shape [1, 1, %arg2] : memref<?xi32> into memref<1x1x?xi32>
    %0 = vector.transfer_read %expand_shape[%arg1, %arg1, %arg1], %arg3 {in_bounds = [false, false, true]} : memref<1x1x?xi32>, vector<1x1x1xi32>
    vector.transfer_write %0, %expand_shape[%arg1, %arg1, %arg1] {in_bounds = [false, false, true]} : vector<1x1x1xi32>, memref<1x1x?xi32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.memref.fold_memref_alias_ops
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
