// Unrolling a loop with dynamic bounds divides a negative span as unsigned, so a loop of no trips
// runs.
// Area: other
// Origin: campaign
// Confirmed: The output has `arith.divui` of `upper - lower + step - 1`.
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step1})
// phifuzz: entry = @main
// phifuzz: arg0 = 2
// phifuzz: arg1 = [0]
// phifuzz: arg2 = [1]
// phifuzz: arg3 = 2
// phifuzz: arg4 = 0
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in transform-interpreter|test-loop-unrolling by transform.loop.unroll|none: excuse scf.for when lower >= upper or span < 0 or span > 1000000000 or step > 1000000000
module {
  func.func @main(%arg0: index, %arg1: memref<1xi32>, %arg2: memref<1xi32>, %arg3: index, %arg4: index) {
    scf.for %arg5 = %arg3 to %arg4 step %arg0 {
      memref.copy %arg2, %arg1 : memref<1xi32> to memref<1xi32>
    }
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["scf.for"]} in %arg0 : (!transform.any_op) -> !transform.op<"scf.for">
      transform.loop.unroll %0 {factor = 3 : i64} : !transform.op<"scf.for">
      transform.yield 
    }
  }
}
