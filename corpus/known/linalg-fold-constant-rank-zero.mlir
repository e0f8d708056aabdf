// The pattern that folds a transpose of a constant dies on a linalg.copy of rank zero.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: live in 24
// phifuzz: pipeline = builtin.module(linalg-fuse-elementwise-ops)
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = 0f99d55f
// phifuzz: antidote = crash|hang in * by FoldConstantTranspose: veto linalg.* /: \(tensor<[a-z]/
#map = affine_map<(d0) -> ()>
#map1 = affine_map<(d0) -> (d0)>
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  func.func @main() {
    %cst = arith.constant dense<2> : tensor<i32>
    %cst_0 = arith.constant dense<1> : tensor<7xi32>
    %cst_1 = arith.constant dense<1> : tensor<i32>
    %0 = linalg.copy ins(%cst : tensor<i32>) outs(%cst_1 : tensor<i32>) -> tensor<i32>
    %1 = linalg.generic {indexing_maps = [#map, #map1, #map1], iterator_types = ["parallel"]} ins(%0, %cst_0 : tensor<i32>, tensor<7xi32>) outs(%cst_0 : tensor<7xi32>) {
    ^bb0(%in: i32, %in_2: i32, %out: i32):
      linalg.yield %in : i32
    } -> tensor<7xi32>
    return
  }
}
