// A slice that is moved above an expand_shape gets a static size from a constant, while the
// expansion keeps its dynamic one.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: arg0 = 0
// phifuzz: arg1 = 0
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by BubbleUpExtractSliceThroughExpandShape: veto tensor.extract_slice /-> .*\?/
module {
  func.func @main(%arg0: index, %arg1: index, %arg2: tensor<?xi32>) -> tensor<?xi32> {
    %expanded = tensor.expand_shape %arg2 [[0]] output_shape [%arg0] : tensor<?xi32> into tensor<?xi32>
    %c0 = arith.constant 0 : index
    %extracted_slice = tensor.extract_slice %expanded[%arg1] [%c0] [1] : tensor<?xi32> to tensor<?xi32>
    return %extracted_slice : tensor<?xi32>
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
