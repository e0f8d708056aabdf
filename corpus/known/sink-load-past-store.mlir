// A load or a transfer is sunk to its first user, past a store to the same memory.
// Area: other
// Origin: campaign
// Confirmed: In the output the store comes first.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = 1
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by SinkVectorProducerOps*: veto vector.load|vector.transfer_read
module {
  func.func @main(%arg0: memref<1xi32>, %arg1: vector<1xi32>) -> vector<1xi32> {
    %c0 = arith.constant 0 : index
    %0 = vector.load %arg0[%c0] : memref<1xi32>, vector<1xi32>
    vector.store %arg1, %arg0[%c0] : memref<1xi32>, vector<1xi32>
    return %0 : vector<1xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.x86vector.sink_vector_producer_ops
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
