// Hoisting a pad goes on when it finds no bound for a loop's trips, and dies or makes a buffer of
// no elements.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step4})
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 1]
// phifuzz: finds = crash
// phifuzz: id = b731bf90
// phifuzz: releases = 22
// phifuzz: antidote = crash|wrong-result in transform-interpreter by transform.structured.hoist_pad: remove tensor.pad in(scf.for needs(affine.max))
#map = affine_map<()[s0] -> (0, s0)>
#map1 = affine_map<(d0, d1) -> (d0, d1)>
#map2 = affine_map<(d0, d1) -> (d1)>
module {
  func.func @main(%arg0: tensor<?x1xf32>, %arg1: tensor<1x?xf32>, %arg2: tensor<1x?xf32>, %arg3: tensor<?xf32>) {
    %c0 = arith.constant 0 : index
    %0 = affine.max #map()[%c0]
    scf.for %arg4 = %0 to %0 step %0 {
      %extracted_slice = tensor.extract_slice %arg0[%arg4, %0] [%arg4, %0] [1, 1] : tensor<?x1xf32> to tensor<?x?xf32>
      %cst = arith.constant 0.000000e+00 : f32
      %padded = tensor.pad %extracted_slice low[0, 0] high[%arg4, 0] {
      ^bb0(%arg5: index, %arg6: index):
        tensor.yield %cst : f32
      } : tensor<?x?xf32> to tensor<1x?xf32>
      %1 = linalg.generic {indexing_maps = [#map1, #map1, #map2, #map1], iterator_types = ["parallel", "parallel"]} ins(%padded, %arg2, %arg3 : tensor<1x?xf32>, tensor<1x?xf32>, tensor<?xf32>) outs(%arg1 : tensor<1x?xf32>) attrs =  {scheduled} {
      ^bb0(%in: f32, %in_0: f32, %in_1: f32, %out: f32):
        linalg.yield %in : f32
      } -> tensor<1x?xf32>
    }
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step4(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.get_producer_of_operand %0[0] : (!transform.any_op) -> !transform.any_op
      %2 = transform.structured.hoist_pad %1 by 2 loops : (!transform.any_op) -> !transform.any_op
      transform.yield 
    }
  }
}
