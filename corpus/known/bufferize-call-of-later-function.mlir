// A call keeps the result type that it had before its callee, which returns a loop's result, was
// bufferized.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step1},one-shot-bufferize{bufferize-function-boundaries=true allow-return-allocs-from-loops=true function-boundary-type-conversion=fully-dynamic-layout-map},one-shot-bufferize{bufferize-function-boundaries=true})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in one-shot-bufferize saying /result type mismatch at index/: remove func.call
module {
  func.func @main(%arg0: tensor<1x1x1xi32>) {
    %c0 = arith.constant 0 : index
    %0 = scf.for %arg1 = %c0 to %c0 step %c0 iter_args(%arg2 = %arg0) -> (tensor<1x1x1xi32>) {
      scf.yield %arg0 : tensor<1x1x1xi32>
    }
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["scf.for"]} in %arg0 : (!transform.any_op) -> !transform.op<"scf.for">
      %function, %call = transform.loop.outline %0 {func_name = "outlined"} : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
