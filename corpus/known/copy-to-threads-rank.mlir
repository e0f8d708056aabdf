// Mapping a copy or a pad to threads assumes one to three dimensions, on tensors of numbers.
// Area: gpu
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0},transform-interpreter{entry-point=step1})
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash|invalid-ir in transform-interpreter by transform.structured.gpu.map_copy_to_threads: remove tensor.pad|linalg.copy
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> ()>
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  func.func @main(%arg0: tensor<1x1xi32>, %arg1: tensor<1x1xi32>, %arg2: tensor<i32>) {
    %0 = linalg.generic {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction", "reduction"]} ins(%arg0, %arg1 : tensor<1x1xi32>, tensor<1x1xi32>) outs(%arg2 : tensor<i32>) attrs =  {scheduled} {
    ^bb0(%in: i32, %in_0: i32, %out: i32):
      linalg.yield %out : i32
    } -> tensor<i32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %padded, %pad, %copy = transform.structured.pad %0 {nofold_flags = [0, 1, 1]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
      transform.yield 
    }
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match in %arg0 : (!transform.any_op) -> !transform.any_op
      %forall_op, %tiled_op = transform.structured.gpu.map_copy_to_threads %0 total_num_threads = 4 desired_bit_alignment = 32 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
