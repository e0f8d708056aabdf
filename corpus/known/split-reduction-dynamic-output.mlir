// Splitting a reduction makes its `tensor.empty` without the sizes of a dynamic output.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step3})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in transform-interpreter by transform.structured.split_reduction saying /dynamic sizes/: remove linalg.* /\?/
module {
  func.func @main(%arg0: tensor<?x?xi32>, %arg1: tensor<2x?xi8>, %arg2: tensor<?x2xi8>) {
    %0 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>, scheduled} ins(%arg2, %arg1 : tensor<?x2xi8>, tensor<2x?xi8>) outs(%arg0 : tensor<?x?xi32>) -> tensor<?x?xi32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step3(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %init_or_alloc_op, %fill_op, %split_linalg_op, %combining_linalg_op = transform.structured.split_reduction %0 {split_factor = 2 : i64} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
