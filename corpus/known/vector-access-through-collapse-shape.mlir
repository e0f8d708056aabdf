// A vector load or store is folded through `collapse_shape` by its first index alone, so it runs
// past the end of a row.
// Area: other
// Origin: campaign
// Confirmed: The output loads two lanes from the last column.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step2})
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = 3
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result|invalid-ir in * by LoadOpOfCollapseShapeOpFolder<vector*|StoreOpOfCollapseShapeOpFolder<vector*: veto vector.*
module {
  func.func @main(%arg0: memref<4x4xf32>, %arg1: index) -> vector<2xf32> {
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1]] : memref<4x4xf32> into memref<16xf32>
    %0 = vector.load %collapse_shape[%arg1] : memref<16xf32>, vector<2xf32>
    return %0 : vector<2xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step2(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.memref.fold_memref_alias_ops
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
