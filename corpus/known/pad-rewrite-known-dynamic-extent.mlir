// Bufferizing a pad, or giving it a destination, takes the size of a dynamic extent for a value
// where it has folded to a number.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step2})
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in transform-interpreter by transform.structured.bufferize_to_allocation|transform.structured.rewrite_in_destination_passing_style: remove tensor.pad /-> .*\?/ not /complex</
module {
  func.func @main(%arg0: tensor<2x2xf32>, %arg1: f32) {
    %cast = tensor.cast %arg0 : tensor<2x2xf32> to tensor<?x2xf32>
    %padded = tensor.pad %cast low[0, 2] high[0, 0] {
    ^bb0(%arg2: index, %arg3: index):
      tensor.yield %arg1 : f32
    } : tensor<?x2xf32> to tensor<?x4xf32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step2(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["tensor.pad", "tensor.insert_slice", "linalg.generic"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      %allocated_buffer, %new_ops = transform.structured.bufferize_to_allocation %0 {memcpy_op = "memref.copy"} : !transform.any_op
      transform.yield 
    }
  }
}
