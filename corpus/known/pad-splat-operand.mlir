// Padding an op with a splat operand leaves that operand with a shape that does not fit the maps.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in transform-interpreter by transform.structured.pad saying /unexpected result less than|inferred input/: remove linalg.* from(arith.constant)
module {
  func.func @main(%arg0: tensor<1x1xi32>, %arg1: tensor<1x1x1xi32>) {
    %cst = arith.constant dense<-127> : tensor<1x1x1xi32>
    %0 = linalg.batch_reduce_matmul {scheduled} ins(%cst, %arg1 : tensor<1x1x1xi32>, tensor<1x1x1xi32>) outs(%arg0 : tensor<1x1xi32>) -> tensor<1x1xi32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %padded, %pad, %copy = transform.structured.pad %0 pad_to_multiple_of [1, 3] {copy_back_op = "none", padding_dimensions = [2, 3]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
