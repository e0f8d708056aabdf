// A stored vector is forwarded to a read inside `vector.mask`, whose masked lanes should be
// padding.
// Area: other
// Origin: campaign
// Confirmed: The output's mask yields the stored vector.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0},func.func(test-vector-transferop-opt))
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = 0
// phifuzz: arg2 = 0
// phifuzz: arg3 = 1
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in test-vector-transferop-opt|transform-interpreter on vector.mask: remove vector.mask
module {
  func.func @main(%arg0: memref<1x1xi32>, %arg1: index, %arg2: vector<1x1xi32>, %arg3: i32) -> vector<1x1xi32> {
    %c0 = arith.constant 0 : index
    vector.transfer_write %arg2, %arg0[%c0, %arg1] {in_bounds = [false, true]} : vector<1x1xi32>, memref<1x1xi32>
    %cst = arith.constant dense<false> : vector<1x1xi1>
    %0 = vector.mask %cst { vector.transfer_read %arg0[%c0, %arg1], %arg3 {in_bounds = [false, true]} : memref<1x1xi32>, vector<1x1xi32> } : vector<1x1xi1> -> vector<1x1xi32>
    return %0 : vector<1x1xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
