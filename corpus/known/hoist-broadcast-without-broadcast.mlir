// Hoisting broadcasts dies on a loop whose carried vector is read by an extract, and yielded from
// no op.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in transform-interpreter by transform.structured.hoist_redundant_vector_broadcasts: remove vector.extract in(scf.for)
module {
  func.func @main(%arg0: vector<1xi32>, %arg1: index) {
    %0 = scf.for %arg2 = %arg1 to %arg1 step %arg1 iter_args(%arg3 = %arg0) -> (vector<1xi32>) {
      %1 = vector.extract %arg3[%arg1] : i32 from vector<1xi32>
      scf.yield %arg0 : vector<1xi32>
    }
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      %1 = transform.structured.hoist_redundant_vector_broadcasts %0 : (!transform.op<"func.func">) -> !transform.any_op
      transform.yield 
    }
  }
}
