// Dropping the unit dimensions of a pad dies where its source is dynamic in a dimension that is
// static in its result.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-tensor),transform-interpreter{entry-point=step7})
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 1, 1, 1]
// phifuzz: finds = crash
// phifuzz: id = 479766b3
// phifuzz: releases = 22
// phifuzz: antidote = crash in * by DropPadUnitDims: remove tensor.pad /\(tensor<[^>]*\?/ not child(arith.constant)
module {
  func.func @main(%arg0: tensor<1x?x1x1xi32>) -> tensor<1x1x?x2xi32> {
    %0 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
    %1 = tosa.const_shape  {values = dense<[0, 0, 2, 0, 0, 0, 1, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
    %2 = tosa.pad %arg0, %1, %0 : (tensor<1x?x1x1xi32>, !tosa.shape<8>, tensor<1xi32>) -> tensor<1x1x?x2xi32>
    return %2 : tensor<1x1x?x2xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step7(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
