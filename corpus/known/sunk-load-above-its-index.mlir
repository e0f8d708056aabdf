// An extract from a load becomes a scalar load in the place of the old one, above the op that
// defines its position.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step1})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by ExtractOpFromLoad saying /dominate/: remove vector.extract from0(vector.load) /, index/
module {
  func.func @main(%arg0: memref<1x1xf32>, %arg1: index, %arg2: index) -> f32 {
    %0 = vector.load %arg0[%arg1, %arg1] : memref<1x1xf32>, vector<1xf32>
    %1 = arith.remui %arg2, %arg1 : index
    %2 = vector.extract %0[%1] : f32 from vector<1xf32>
    return %2 : f32
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.sink_mem_ops
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
