// A shape cast of a broadcast is folded to one broadcast whenever the types allow it, although the
// source's dimensions then land elsewhere.
// Area: other
// Origin: campaign
// Confirmed: The output broadcasts `vector<2x1xi32>` to `vector<2x2xi32>`, which repeats along the
// other dimension.
// Upstream: https://github.com/llvm/llvm-project/pull/190230
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0},canonicalize)
// phifuzz: entry = @main
// phifuzz: arg0 = [1]
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by ShapeCastBroadcastFolder: veto vector.shape_cast
module {
  func.func @main(%arg0: vector<2x1xi32>, %arg1: vector<2x2x1xi32>) -> vector<2x2x1xi32> {
    %0 = vector.broadcast %arg0 : vector<2x1xi32> to vector<2x2x1xi32>
    %1 = arith.addi %0, %arg1 : vector<2x2x1xi32>
    return %1 : vector<2x2x1xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.drop_unit_dims_with_shape_cast
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
