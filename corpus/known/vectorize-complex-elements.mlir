// Vectorization makes vectors of complex numbers.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash in transform-interpreter: remove linalg.pack|linalg.unpack|tensor.insert_slice /complex</
module {
  func.func @main(%arg0: tensor<1x1x1xcomplex<f32>>, %arg1: tensor<1x1x1x3xcomplex<f32>>) -> tensor<1x1x1xcomplex<f32>> {
    %unpack = linalg.unpack %arg1 inner_dims_pos = [2] inner_tiles = [3] into %arg0 : tensor<1x1x1x3xcomplex<f32>> -> tensor<1x1x1xcomplex<f32>>
    return %unpack : tensor<1x1x1xcomplex<f32>>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      %1 = transform.structured.vectorize_children_and_apply_patterns %0 : (!transform.op<"func.func">) -> !transform.any_op
      transform.yield 
    }
  }
}
