// Dropping the unit dimensions of an elementwise op takes its scalar operand for a vector.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step1})
// phifuzz: finds = crash
// phifuzz: id = ec674ce8
// phifuzz: releases = 22
// phifuzz: antidote = crash in * by DropUnitDimFromElementwiseOps: veto arith.scaling_*|arith.select /\(([a-z][A-Za-z0-9]*, |.*, [a-z][A-Za-z0-9]*\) ->)/
module {
  func.func @main(%arg0: vector<1x1x1xf32>) -> vector<1x1x1xf64> {
    %cst = arith.constant 1.000000e+00 : f32
    %0 = arith.scaling_extf %arg0, %cst : vector<1x1x1xf32>, f32 to vector<1x1x1xf64>
    return %0 : vector<1x1x1xf64>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.drop_unit_dims_with_shape_cast
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
