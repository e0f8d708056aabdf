// `vector.multi_reduction` verifies with a kind that its elements lack, such as `or` on floats, and
// its lowerings and folds then fail.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash in *: remove vector.multi_reduction /kind<(and|or|xor|m..[su]i)>.*xb?f[0-9]|kind<m(in|ax)(num|imum)f>.*x(i[0-9]|index)/
module {
  func.func @main(%arg0: vector<1xf32>, %arg1: f32) -> f32 {
    %0 = vector.multi_reduction <or>, %arg0, %arg1 [0] : vector<1xf32> to f32
    return %0 : f32
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.lower_multi_reduction lowering_strategy = innerreduction
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
