// After `bufferize_to_allocation`, one-shot bufferization writes in place to a tensor whose buffer
// was taken earlier and is read later.
// Area: other
// Origin: campaign
// Confirmed: In the output the broadcast writes the argument that the generic op then reads.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step1},one-shot-bufferize{bufferize-function-boundaries=true})
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in one-shot-bufferize showing wrong-number: remove transform.structured.bufferize_to_allocation
#map = affine_map<(d0, d1, d2, d3) -> (d1, d2, d0, d3)>
#map1 = affine_map<(d0, d1, d2, d3) -> (d0, d1, d2, d3)>
module {
  func.func @main(%arg0: tensor<1x1x1x1xi32>, %arg1: tensor<1x1x1x1xi32>) -> tensor<1x1x1x1xi32> {
    %cst = arith.constant dense<1> : tensor<1x1x1xi32>
    %broadcasted = linalg.broadcast ins(%cst : tensor<1x1x1xi32>) outs(%arg0 : tensor<1x1x1x1xi32>) dimensions = [0] 
    %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel", "parallel"]} ins(%arg0 : tensor<1x1x1x1xi32>) outs(%arg1 : tensor<1x1x1x1xi32>) {
    ^bb0(%in: i32, %out: i32):
      linalg.yield %in : i32
    } -> tensor<1x1x1x1xi32>
    return %0 : tensor<1x1x1x1xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["tensor.pad", "tensor.insert_slice", "linalg.generic"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      %allocated_buffer, %new_ops = transform.structured.bufferize_to_allocation %0 : !transform.any_op
      transform.yield 
    }
  }
}
