// Hoisting a pad makes a `tensor.empty` with the wrong number of dynamic sizes.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step1},transform-interpreter{entry-point=step2},transform-interpreter{entry-point=step3})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in transform-interpreter by transform.structured.hoist_pad: remove tensor.pad
#map = affine_map<(d0, d1, d2) -> (d1, d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
module {
  func.func @main(%arg0: tensor<1x2x1xi32>, %arg1: tensor<2x1x1xi32>) {
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0 : tensor<1x2x1xi32>) outs(%arg1 : tensor<2x1x1xi32>) attrs =  {scheduled} {
    ^bb0(%in: i32, %out: i32):
      linalg.yield %in : i32
    } -> tensor<2x1x1xi32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %tiled_linalg_op, %loops:3 = transform.structured.tile_using_for %0 tile_sizes [2, 2, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
      transform.yield 
    }
    transform.named_sequence @step2(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %padded, %pad, %copy = transform.structured.pad %0 {copy_back_op = "none", padding_dimensions = [0, 2]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
      transform.yield 
    }
    transform.named_sequence @step3(%arg0: !transform.any_op) {
      transform.sequence  failures(suppress) {
      ^bb0(%arg1: !transform.any_op):
        %0 = transform.structured.match attributes {scheduled} in %arg1 : (!transform.any_op) -> !transform.any_op
        %1 = get_producer_of_operand %0[0] : (!transform.any_op) -> !transform.any_op
        %2 = transform.structured.hoist_pad %1 by 1 loops : (!transform.any_op) -> !transform.any_op
      }
      transform.yield 
    }
  }
}
