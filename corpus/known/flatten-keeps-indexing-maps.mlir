// Flattening an element-wise op collapses its operands, and leaves maps or dimensions that are for
// the old ones.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step5})
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 1, 1]
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash|wrong-result in transform-interpreter by transform.structured.flatten_elementwise: remove linalg.elementwise|linalg.broadcast|linalg.transpose|linalg.generic
module {
  func.func @main(%arg0: tensor<1x?x1xi32>, %arg1: tensor<1x?x1xi32>) {
    %0 = linalg.elementwise kind=#linalg.elementwise_kind<mul> {scheduled} ins(%arg0, %arg0 : tensor<1x?x1xi32>, tensor<1x?x1xi32>) outs(%arg1 : tensor<1x?x1xi32>) -> tensor<1x?x1xi32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step5(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.structured.flatten_elementwise %0 : (!transform.any_op) -> !transform.any_op
      transform.yield 
    }
  }
}
