// The fold of an `expand_shape` of a constant gives it the result's type, also where that has a
// dynamic shape.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt cannot read its own output.
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: arg0 = 0
// phifuzz: finds = invalid-ir
// phifuzz: id = c7bba870
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by fold on tensor.*_shape saying /dynamic shape/: remove tensor.expand_shape|tensor.collapse_shape from0(arith.constant)
module {
  func.func @main(%arg0: index) -> tensor<?xf32> {
    %cst = arith.constant dense<1.000000e+00> : tensor<f32>
    %expanded = tensor.expand_shape %cst [] output_shape [1] : tensor<f32> into tensor<1xf32>
    %c1 = arith.constant 1 : index
    %extracted_slice = tensor.extract_slice %expanded[%arg0] [%c1] [1] : tensor<1xf32> to tensor<?xf32>
    return %extracted_slice : tensor<?xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.tensor.bubble_up_extract_slice
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
