// Padding a `linalg.broadcast` to multiples gives one loop different sizes in its input and its
// output.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: id = c140f7b6
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in transform-interpreter by transform.structured.pad saying /should match init dim/: remove linalg.broadcast
module {
  func.func @main() {
    %cst = arith.constant dense<1> : tensor<1x1x1x1xi32>
    %cst_0 = arith.constant dense<2> : tensor<1x1xi32>
    %broadcasted = linalg.broadcast ins(%cst_0 : tensor<1x1xi32>) outs(%cst : tensor<1x1x1x1xi32>) dimensions = [1, 2]  {scheduled}
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %padded, %pad, %copy = transform.structured.pad %0 pad_to_multiple_of [2, 1, 1] {padding_dimensions = [0, 1, 3]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
