// Rewriting a pad as a fill builds its constant with arith, which has no complex numbers.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step2})
// phifuzz: entry = @main
// phifuzz: shape0 = [1]
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in transform-interpreter by transform.structured.bufferize_to_allocation|transform.structured.rewrite_in_destination_passing_style: remove tensor.pad /complex</
module {
  func.func @main(%arg0: tensor<?xcomplex<f32>>) {
    %padded = tensor.pad %arg0 low[0] high[2] {
    ^bb0(%arg1: index):
      %cst = complex.constant [0.000000e+00 : f32, 0.000000e+00 : f32] : complex<f32>
      tensor.yield %cst : complex<f32>
    } : tensor<?xcomplex<f32>> to tensor<?xcomplex<f32>>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step2(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["tensor.pad", "tensor.insert_slice", "linalg.generic"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      %allocated_buffer, %new_ops = transform.structured.bufferize_to_allocation %0 : !transform.any_op
      transform.yield 
    }
  }
}
