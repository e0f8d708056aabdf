// Masked vectorization pads its reads with poison and leaves a division unmasked, so the lanes
// beyond the loop divide by poison.
// Area: other
// Origin: campaign
// Confirmed: The output has an unmasked `arith.divui` of a read padded with poison.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in transform-interpreter by transform.structured.vectorize showing undefined-behaviour: rewrite /"arith\.(div|rem|ceildiv|floordiv)[su]i"/ to /"arith.xori"/ if arith.div?i|arith.rem?i|arith.ceildiv?i|arith.floordivsi
// phifuzz: antidote = wrong-result in transform-interpreter by transform.structured.vectorize showing undefined-behaviour: remove linalg.div*|linalg.elementwise
module {
  func.func @main() {
    %cst = arith.constant dense<1> : tensor<1x1x1xi32>
    %0 = linalg.div_unsigned {scheduled} ins(%cst, %cst : tensor<1x1x1xi32>, tensor<1x1x1xi32>) outs(%cst : tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %0 vector_sizes [1, 7, 1] : !transform.any_op
      transform.yield 
    }
  }
}
