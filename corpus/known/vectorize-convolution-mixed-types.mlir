// Vectorizing a convolution of integers into floats leaves out the conversion.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step1})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in transform-interpreter by transform.structured.vectorize*|VectorizationPattern saying /same element type/: remove linalg.*conv*
module {
  func.func @main(%arg0: tensor<1xf32>, %arg1: tensor<1xi32>, %arg2: tensor<1xi32>) {
    %0 = linalg.conv_1d {scheduled} ins(%arg2, %arg1 : tensor<1xi32>, tensor<1xi32>) outs(%arg0 : tensor<1xf32>) -> tensor<1xf32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %0 : !transform.any_op
      transform.yield 
    }
  }
}
