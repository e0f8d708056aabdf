// Coalescing loops of which one has no trips makes an `affine.delinearize_index` with a basis of
// zero.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step1})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in transform-interpreter by transform.loop.coalesce saying /non-positive/: remove scf.for
module {
  func.func @main(%arg0: vector<1x1xf32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0 = scf.for %arg1 = %c0 to %c0 step %c1 iter_args(%arg2 = %arg0) -> (vector<1x1xf32>) {
      %1 = scf.for %arg3 = %c1 to %c1 step %c1 iter_args(%arg4 = %arg2) -> (vector<1x1xf32>) {
        scf.yield %arg4 : vector<1x1xf32>
      }
      scf.yield %1 : vector<1x1xf32>
    }
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["scf.for"]} in %arg0 : (!transform.any_op) -> !transform.op<"scf.for">
      transform.sequence %0 : !transform.op<"scf.for"> failures(suppress) {
      ^bb0(%arg1: !transform.op<"scf.for">):
        %1 = transform.loop.coalesce %arg1 : (!transform.op<"scf.for">) -> !transform.op<"scf.for">
      }
      transform.yield 
    }
  }
}
