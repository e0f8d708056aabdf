// A reduction whose output is also an input needs a copy, which stands outside the loop over workgroups.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=hip iree-rocm-target=gfx1100})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-codegen-verify-workgroup-distribution: skip if linalg.*|tosa.* results
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0)>
func.func @main(%arg0: tensor<2xi32>, %arg1: tensor<2xi32>, %arg2: tensor<2x2xi32>) -> tensor<2xi32> {
  %0 = linalg.generic {indexing_maps = [#map, #map1, #map1, #map1], iterator_types = ["parallel", "reduction"]} ins(%arg2, %arg0, %arg1 : tensor<2x2xi32>, tensor<2xi32>, tensor<2xi32>) outs(%arg0 : tensor<2xi32>) {
  ^bb0(%in: i32, %in_0: i32, %in_1: i32, %out: i32):
    %1 = arith.addi %in_0, %out : i32
    linalg.yield %1 : i32
  } -> tensor<2xi32>
  return %0 : tensor<2xi32>
}
