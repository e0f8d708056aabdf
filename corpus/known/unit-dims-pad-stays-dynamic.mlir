// Dropping the unit dimensions of a padding keeps a dynamic extent in its type where the new op
// infers a static one.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-tensor),transform-interpreter{entry-point=step4})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by DropPadUnitDims saying /does not match/: veto tensor.pad /-> .*\?/
// phifuzz: antidote = invalid-ir in linalg-fold-unit-extent-dims by none saying /does not match the inferred type/: remove tensor.pad /-> .*\?/
module {
  func.func @main(%arg0: tensor<1x1xf32>) -> tensor<1x?xf32> {
    %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %1 = tosa.const_shape  {values = dense<[0, 0, 0, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
    %2 = tosa.pad %arg0, %1, %0 : (tensor<1x1xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<1x?xf32>
    return %2 : tensor<1x?xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step4(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.linalg.fold_unit_extent_dims_via_slices
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
