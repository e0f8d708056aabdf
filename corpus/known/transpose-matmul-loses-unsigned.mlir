// Transposing an operand of a matmul drops its `cast_unsigned`.
// Area: other
// Origin: campaign
// Confirmed: The output's matmul has no `cast`.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: arg0 = [-1]
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in transform-interpreter by transform.structured.transpose_matmul: remove linalg.* /cast_unsigned/
module {
  func.func @main(%arg0: tensor<1x1xi8>, %arg1: tensor<1x1xi32>) -> tensor<1x1xi32> {
    %0 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>, scheduled} ins(%arg0, %arg0 : tensor<1x1xi8>, tensor<1x1xi8>) outs(%arg1 : tensor<1x1xi32>) -> tensor<1x1xi32>
    return %0 : tensor<1x1xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.structured.transpose_matmul %0 : (!transform.any_op) -> !transform.any_op
      transform.yield 
    }
  }
}
