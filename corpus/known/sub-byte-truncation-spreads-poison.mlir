// A conversion to or from i4 works on two lanes in one byte, so poison in one lane also takes its
// neighbour.
// Area: other
// Origin: campaign
// Confirmed: By the rule that arith.ori of poison is poison.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by RewriteAlignedSubByteInt* showing poison: veto arith.trunci|arith.ext?i|arith.?itofp
module {
  func.func @main() -> vector<1x2xi4> {
    %cst = arith.constant dense<true> : vector<1x2xi1>
    %cst_0 = arith.constant dense<[[false, true]]> : vector<1x2xi1>
    %0 = arith.shrui %cst, %cst_0 : vector<1x2xi1>
    %1 = arith.extui %0 : vector<1x2xi1> to vector<1x2xi32>
    %2 = arith.trunci %1 : vector<1x2xi32> to vector<1x2xi4>
    return %2 : vector<1x2xi4>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.rewrite_narrow_types
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
