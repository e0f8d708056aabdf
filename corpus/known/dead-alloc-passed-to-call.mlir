// Erasing dead allocations dies on one that is only given to a function.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg),one-shot-bufferize,convert-linalg-to-loops,transform-interpreter{entry-point=step9},transform-interpreter{entry-point=step10})
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash|wrong-result in transform-interpreter by transform.memref.erase_dead_alloc_and_stores: remove func.call /memref</
// phifuzz: antidote = wrong-result in transform-interpreter by transform.memref.erase_dead_alloc_and_stores: skip if builtin.module holds(transform.loop.outline)
module {
  func.func @main(%arg0: tensor<1xf32>) {
    %0 = tosa.negate %arg0, %arg0, %arg0 : (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
    %1 = tosa.ceil %0 : (tensor<1xf32>) -> tensor<1xf32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step9(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["scf.for"]} in %arg0 : (!transform.any_op) -> !transform.op<"scf.for">
      %function, %call = transform.loop.outline %0 {func_name = "outlined"} : (!transform.op<"scf.for">) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
    transform.named_sequence @step10(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.memref.erase_dead_alloc_and_stores %0 : (!transform.op<"func.func">) -> ()
      transform.yield 
    }
  }
}
