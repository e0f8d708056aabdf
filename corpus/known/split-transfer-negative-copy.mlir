// The slow path of a split transfer copies `dim - index` elements, which is negative when the
// transfer starts beyond the end.
// Area: other
// Origin: campaign
// Confirmed: The output's `affine.min` has no lower bound.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0},transform-interpreter{entry-point=step1})
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = 0
// phifuzz: arg2 = 2
// phifuzz: arg3 = 0
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by VectorTransferFullPartialRewriter: veto vector.transfer_*
#map = affine_map<(d0, d1, d2) -> (d2, d0, d1)>
module {
  func.func @main(%arg0: memref<1x1x1xf32>, %arg1: index, %arg2: index, %arg3: vector<1x1x1xf32>) {
    vector.transfer_write %arg3, %arg0[%arg2, %arg1, %arg1] {in_bounds = [false, false, true], permutation_map = #map} : vector<1x1x1xf32>, memref<1x1x1xf32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.transfer_permutation_patterns
      } : !transform.op<"func.func">
      transform.yield 
    }
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.split_transfer_full_partial
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
