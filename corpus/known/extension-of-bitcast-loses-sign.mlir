// The rewrite of a sign extension of a bitcast extracts each part with an unsigned shift.
// Area: other
// Origin: campaign
// Confirmed: The output masks and shifts right without a sign.
// Upstream: https://github.com/llvm/llvm-project/pull/199243
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step1})
// phifuzz: entry = @main
// phifuzz: arg0 = [-1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by RewriteExtOfBitCast*: veto arith.extsi
module {
  func.func @main(%arg0: vector<4xi32>) -> vector<16xi32> {
    %0 = vector.bitcast %arg0 : vector<4xi32> to vector<16xi8>
    %1 = arith.extsi %0 : vector<16xi8> to vector<16xi32>
    return %1 : vector<16xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.rewrite_narrow_types
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
