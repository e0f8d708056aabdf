// The rewrites of aligned sub-byte extensions and truncations take the last dimension of a vector
// that has none.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in * by RewriteAlignedSubByte*: veto arith.* /vector<i[0-9]/
module {
  func.func @main(%arg0: vector<i4>) -> vector<i32> {
    %0 = arith.extsi %arg0 : vector<i4> to vector<i32>
    return %0 : vector<i32>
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
