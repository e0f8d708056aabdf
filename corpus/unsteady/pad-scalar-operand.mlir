// Padding with `nofold` takes a scalar operand for a tensor.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step2})
// phifuzz: entry = @main
// phifuzz: finds = hang
// phifuzz: releases = 22
// phifuzz: antidote = hang|crash in transform-interpreter by transform.structured.pad: remove linalg.* /: \((.*, )?(b?[if][0-9]+|index)(, .*)?\) ->/
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> ()>
#map2 = affine_map<(d0, d1) -> (d1)>
module {
  func.func @main(%arg0: tensor<1x1xi32>, %arg1: i32, %arg2: tensor<1xi32>) {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["reduction", "parallel"]} ins(%arg0, %arg1 : tensor<1x1xi32>, i32) outs(%arg2 : tensor<1xi32>) attrs =  {scheduled} {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      linalg.yield %in : i32
    } -> tensor<1xi32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step2(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %padded, %pad, %copy = transform.structured.pad %0 {nofold_flags = [1, 1, 1]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
