// A buffer that is only the shape operand of `memref.reshape` is taken for its source, so stores to
// the result are erased as dead.
// Area: other
// Origin: campaign
// Confirmed: The output has no store.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step2})
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in transform-interpreter by transform.memref.erase_dead_alloc_and_stores: remove memref.reshape
module {
  func.func @main(%arg0: memref<2xi32>) {
    %alloca = memref.alloca() : memref<2xindex>
    %reshape = memref.reshape %arg0(%alloca) : (memref<2xi32>, memref<2xindex>) -> memref<1x2xi32>
    %c0 = arith.constant 0 : index
    %c1_i32 = arith.constant 1 : i32
    memref.store %c1_i32, %reshape[%c0, %c0] : memref<1x2xi32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step2(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.memref.erase_dead_alloc_and_stores %0 : (!transform.op<"func.func">) -> ()
      transform.yield 
    }
  }
}
