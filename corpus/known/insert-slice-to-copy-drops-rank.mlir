// A rank-reducing `insert_slice` becomes a copy between operands of different ranks.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step2})
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 1, 1]
// phifuzz: arg1 = 0
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in transform-interpreter by transform.structured.insert_slice_to_copy: remove tensor.insert_slice
module {
  func.func @main(%arg0: tensor<1x1x?xi32>, %arg1: index, %arg2: tensor<1x1xi32>) {
    %inserted_slice = tensor.insert_slice %arg2 into %arg0[0, %arg1, %arg1] [1, 1, 1] [1, 1, 1] : tensor<1x1xi32> into tensor<1x1x?xi32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step2(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["tensor.insert_slice"]} in %arg0 : (!transform.any_op) -> !transform.op<"tensor.insert_slice">
      %1 = transform.structured.insert_slice_to_copy %0 : (!transform.op<"tensor.insert_slice">) -> !transform.any_op
      transform.yield 
    }
  }
}
