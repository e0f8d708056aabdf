// `tensor.insert_slice` is vectorized to one contiguous write into the last dimensions, whatever
// its strides and whichever dimensions it drops.
// Area: other
// Origin: campaign
// Confirmed: The output has one `transfer_write` and no strides.
// Upstream: https://github.com/llvm/llvm-project/pull/221293
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step1})
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = [0, 1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in transform-interpreter on tensor.insert_slice: remove tensor.insert_slice
// phifuzz: antidote = wrong-result in transform-interpreter on tensor.insert_slice: remove linalg.pack /outer_dims_perm/
module {
  func.func @main(%arg0: tensor<4x4xi32>, %arg1: tensor<2x2xi32>) -> tensor<4x4xi32> {
    %inserted_slice = tensor.insert_slice %arg1 into %arg0[1, 0] [2, 2] [2, 3] : tensor<2x2xi32> into tensor<4x4xi32>
    return %inserted_slice : tensor<4x4xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      %1 = transform.structured.vectorize_children_and_apply_patterns %0 : (!transform.op<"func.func">) -> !transform.any_op
      transform.yield 
    }
  }
}
