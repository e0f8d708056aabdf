// Splitting a transfer into a full and a partial one does not end, or dies, when the vector has
// fewer dimensions than the memref or stands in a mask.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt does not finish.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step1})
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 1, 1]
// phifuzz: finds = hang
// phifuzz: releases = 22
// phifuzz: antidote = hang|crash|invalid-ir in transform-interpreter by transform.apply_patterns.vector.split_transfer_full_partial|VectorTransferFullPartialRewriter: remove vector.transfer_*
module {
  func.func @main(%arg0: memref<?x1x1xf32>, %arg1: vector<1x1xf32>, %arg2: index) {
    vector.transfer_write %arg1, %arg0[%arg2, %arg2, %arg2] {in_bounds = [false, true]} : vector<1x1xf32>, memref<?x1x1xf32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.split_transfer_full_partial
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
