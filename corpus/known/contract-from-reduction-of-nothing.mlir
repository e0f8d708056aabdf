// A `multi_reduction` of a product over no dimension becomes a contraction without a reduction.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step1})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by MultiReduceToContract: veto vector.multi_reduction /reduction_dims = array<i64>/
module {
  func.func @main(%arg0: vector<1x1xf32>, %arg1: vector<1x1xf32>) -> vector<1x1xf32> {
    %0 = arith.mulf %arg1, %arg0 : vector<1x1xf32>
    %1 = vector.multi_reduction <add>, %0, %arg1 [] : vector<1x1xf32> to vector<1x1xf32>
    return %1 : vector<1x1xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.reduction_to_contract
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
