// A vector load or store is folded through a subview that drops a dimension among those that the
// vector spans.
// Area: other
// Origin: campaign
// Confirmed: The output stores two rows along a dimension of one.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step1})
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = 0
// phifuzz: arg2 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by *OpOfSubViewOpFolder<vector*: veto vector.load|vector.store|vector.masked* /vector<[0-9]+x[0-9]/
// phifuzz: antidote = wrong-result in * by *OpOfSubViewOpFolder<vector*: veto vector.load|vector.store|vector.masked* from(memref.subview /\(memref<[0-9?]+x[0-9?]/)
module {
  func.func @main(%arg0: memref<2x1x2xi32>, %arg1: index, %arg2: vector<2x2xi32>) {
    %subview = memref.subview %arg0[0, 0, 0] [2, 1, 2] [1, 1, 1] : memref<2x1x2xi32> to memref<2x2xi32, strided<[2, 1]>>
    vector.store %arg2, %subview[%arg1, %arg1] : memref<2x2xi32, strided<[2, 1]>>, vector<2x2xi32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.memref.fold_memref_alias_ops
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
