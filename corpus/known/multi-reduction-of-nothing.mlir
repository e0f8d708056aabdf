// A `multi_reduction` over no dimension is folded to its source, without its accumulator.
// Area: other
// Origin: campaign
// Confirmed: The output returns the source.
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: arg0 = 0
// phifuzz: arg1 = 1
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by fold on vector.multi_reduction: remove vector.multi_reduction /reduction_dims = array<i64>/
module {
  func.func @main(%arg0: vector<1xi32>, %arg1: vector<1xi32>) -> vector<1xi32> {
    %0 = vector.multi_reduction <xor>, %arg0, %arg1 [] : vector<1xi32> to vector<1xi32>
    return %0 : vector<1xi32>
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
