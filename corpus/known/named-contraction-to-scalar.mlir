// Vectorizing a dot product to a named contraction gives it an accumulator of rank 0, where it must
// be a scalar.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step1})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in transform-interpreter by transform.structured.vectorize saying /accumulator/: remove linalg.dot
module {
  func.func @main(%arg0: memref<1xi32>, %arg1: memref<i32>) {
    linalg.dot {scheduled} ins(%arg0, %arg0 : memref<1xi32>, memref<1xi32>) outs(%arg1 : memref<i32>)
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %0 {create_named_contraction} : !transform.any_op
      transform.yield 
    }
  }
}
