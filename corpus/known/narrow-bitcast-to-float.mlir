// The rewrite of a bitcast of a truncation ends in a truncation to the result's type, also where
// that is a float.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by RewriteBitCastOfTruncI: veto vector.bitcast /-> .*f(16|32|64)>/
module {
  func.func @main(%arg0: vector<8xi32>) -> vector<2xf16> {
    %0 = arith.trunci %arg0 : vector<8xi32> to vector<8xi4>
    %1 = vector.bitcast %0 : vector<8xi4> to vector<2xf16>
    return %1 : vector<2xf16>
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
