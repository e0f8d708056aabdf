// Bufferizing a pad whose value depends on its position makes a generic op on a memref with a
// tensor result.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in transform-interpreter by transform.structured.bufferize_to_allocation: remove tensor.pad
module {
  func.func @main(%arg0: tensor<?x2xi32>) {
    %padded = tensor.pad %arg0 low[0, 1] high[2, 2] {
    ^bb0(%arg1: index, %arg2: index):
      %0 = arith.index_cast %arg1 : index to i32
      tensor.yield %0 : i32
    } : tensor<?x2xi32> to tensor<?x5xi32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["tensor.pad", "tensor.insert_slice", "linalg.generic"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      %allocated_buffer, %new_ops = transform.structured.bufferize_to_allocation %0 : !transform.any_op
      transform.yield 
    }
  }
}
