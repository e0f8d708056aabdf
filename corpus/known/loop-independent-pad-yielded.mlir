// Making a pad or an empty tensor independent of its loop leaves a null value when its size does
// not depend on the loop.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: arg1 = 0
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash in transform-interpreter by transform.tensor.make_loop_independent: remove tensor.pad|tensor.empty
module {
  func.func @main(%arg0: i32, %arg1: index, %arg2: tensor<?xi32>) {
    %0 = scf.for %arg3 = %arg1 to %arg1 step %arg1 iter_args(%arg4 = %arg2) -> (tensor<?xi32>) {
      %padded = tensor.pad %arg4 low[0] high[0] {
      ^bb0(%arg5: index):
        tensor.yield %arg0 : i32
      } : tensor<?xi32> to tensor<?xi32>
      scf.yield %padded : tensor<?xi32>
    }
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["tensor.empty", "tensor.pad"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.tensor.make_loop_independent %0 {num_loops = 1 : i64} : (!transform.any_op) -> !transform.any_op
      transform.yield 
    }
  }
}
