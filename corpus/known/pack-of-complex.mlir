// Packing an op pads with an arith constant, which has no complex numbers.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 1]
// phifuzz: shape1 = [1, 1]
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in transform-interpreter by transform.structured.pack*: remove linalg.* /complex</
#map = affine_map<(d0, d1, d2) -> (d2, d0)>
#map1 = affine_map<(d0, d1, d2) -> (d1, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module {
  func.func @main(%arg0: tensor<?x?xcomplex<f32>>, %arg1: tensor<?x?xcomplex<f32>>, %arg2: tensor<?x?xcomplex<f32>>) {
    %0 = linalg.matmul indexing_maps = [#map, #map1, #map2] {scheduled} ins(%arg0, %arg1 : tensor<?x?xcomplex<f32>>, tensor<?x?xcomplex<f32>>) outs(%arg2 : tensor<?x?xcomplex<f32>>) -> tensor<?x?xcomplex<f32>>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.structured.pack %0 packed_sizes = [2, 2, 1] : (!transform.any_op) -> !transform.any_op
      transform.yield 
    }
  }
}
