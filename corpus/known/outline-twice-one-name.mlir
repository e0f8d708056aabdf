// Outlining a loop gives its function the name as it is, also where that is taken.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0},transform-interpreter{entry-point=step1})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in transform-interpreter by transform.loop.outline saying /redefinition/: remove transform.loop.outline
module {
  func.func @main() {
    %c0 = arith.constant 0 : index
    scf.for %arg0 = %c0 to %c0 step %c0 {
    }
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["scf.for"]} in %arg0 : (!transform.any_op) -> !transform.op<"scf.for">
      %function, %call = transform.loop.outline %0 {func_name = "outlined"} : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["scf.for"]} in %arg0 : (!transform.any_op) -> !transform.op<"scf.for">
      %function, %call = transform.loop.outline %0 {func_name = "outlined"} : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
