// Folding a broadcast into a contraction drops a reduction that only the broadcast had, and the
// maps no longer fit.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by CombineContractBroadcastMask: veto vector.contract
module {
  func.func @main(%arg0: vector<1xi32>, %arg1: i32, %arg2: vector<1x1xi32>) -> i32 {
    %0 = vector.broadcast %arg0 : vector<1xi32> to vector<1x1xi32>
    %1 = arith.muli %arg2, %0 : vector<1x1xi32>
    %2 = vector.multi_reduction <add>, %1, %arg1 [0, 1] : vector<1x1xi32> to i32
    return %2 : i32
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.reduction_to_contract
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
