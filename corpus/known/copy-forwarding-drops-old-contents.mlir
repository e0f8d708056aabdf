// A read of a buffer is forwarded to the source of a copy into a part of it, and what the rest of
// the buffer held becomes padding.
// Area: other
// Origin: campaign
// Confirmed: The output reads only the copy's source, padded with poison.
// Later: live in 24
// phifuzz: pipeline = builtin.module(one-shot-bufferize,transform-interpreter{entry-point=step8})
// phifuzz: entry = @main
// phifuzz: shape1 = [0]
// phifuzz: arg0 = [0]
// phifuzz: arg1 = []
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by linalg??LinalgCopyVTRForwardingPattern: veto vector.transfer_read
#map = affine_map<(d0) -> (d0)>
module {
  func.func @main(%arg0: tensor<2xf32>, %arg1: tensor<?xf32>) -> tensor<2xf32> {
    %c0 = arith.constant 0 : index
    %inserted_slice = tensor.insert_slice %arg1 into %arg0[1] [%c0] [1] : tensor<?xf32> into tensor<2xf32>
    %0 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%inserted_slice : tensor<2xf32>) outs(%arg0 : tensor<2xf32>) {
    ^bb0(%in: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<2xf32>
    return %0 : tensor<2xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step8(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      %1 = transform.structured.vectorize_children_and_apply_patterns %0 : (!transform.op<"func.func">) -> !transform.any_op
      transform.yield 
    }
  }
}
