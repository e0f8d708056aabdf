// The rewrite of a bitcast of a truncation assembles each result in the source's element type, also
// where the result's is wider.
// Area: other
// Origin: campaign
// Confirmed: The output shifts i8 lanes by 8 and 12.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by RewriteBitCastOfTruncI: veto vector.bitcast
module {
  func.func @main() -> vector<2xi16> {
    %cst = arith.constant dense<1> : vector<8xi8>
    %0 = arith.trunci %cst : vector<8xi8> to vector<8xi4>
    %1 = vector.bitcast %0 : vector<8xi4> to vector<2xi16>
    return %1 : vector<2xi16>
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
