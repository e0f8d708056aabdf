// Decomposing a softmax builds tensor ops on memrefs.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: shape0 = [1]
// phifuzz: shape1 = [1]
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash in transform-interpreter by transform.structured.decompose_interface: remove linalg.softmax /memref</
module {
  func.func @main(%arg0: memref<?xf32>, %arg1: memref<?xf32>) {
    linalg.softmax dimension(0) ins(%arg0 : memref<?xf32>) outs(%arg1 : memref<?xf32>)
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.softmax"]} in %arg0 : (!transform.any_op) -> !transform.op<"linalg.softmax">
      %1 = transform.structured.decompose_interface %0 : (!transform.op<"linalg.softmax">) -> !transform.any_op
      transform.yield 
    }
  }
}
