// Making an alloca independent of its loop leaves a use before its definition.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash in transform-interpreter by transform.memref.make_loop_independent: remove memref.alloca
module {
  func.func @main(%arg0: index) {
    scf.for %arg1 = %arg0 to %arg0 step %arg0 {
      %alloca = memref.alloca() : memref<1xindex>
    }
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["memref.alloca"]} in %arg0 : (!transform.any_op) -> !transform.op<"memref.alloca">
      %1 = transform.memref.make_loop_independent %0 {num_loops = 1 : i64} : (!transform.op<"memref.alloca">) -> !transform.any_op
      transform.yield 
    }
  }
}
