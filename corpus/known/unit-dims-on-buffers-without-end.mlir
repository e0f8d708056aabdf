// Dropping the unit dimensions of a generic op on buffers with constant subscripts does not end.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt does not finish.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg,tosa-to-arith),one-shot-bufferize,transform-interpreter{entry-point=step12})
// phifuzz: entry = @main
// phifuzz: finds = hang
// phifuzz: releases = 22
// phifuzz: antidote = hang in transform-interpreter|linalg-fold-unit-extent-dims|test-linalg-drop-unit-dims: remove linalg.generic /memref</
module {
  func.func @main(%arg0: tensor<1x1x1xi8>) {
    %0 = "tosa.const"() <{values = dense<2> : tensor<1x1x1xi8>}> : () -> tensor<1x1x1xi8>
    %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %2 = tosa.mul %0, %arg0, %1 : (tensor<1x1x1xi8>, tensor<1x1x1xi8>, tensor<1xi8>) -> tensor<1x1x1xi32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step12(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.linalg.fold_unit_extent_dims_via_reshapes
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
