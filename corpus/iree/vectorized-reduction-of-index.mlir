// Vectorizing a reduction of `linalg.index` reduces a dimension that its vector lacks.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=hip iree-rocm-target=gfx942})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-codegen-generic-vectorization saying /reduction dimension out of range/: skip if linalg.generic holds(linalg.index)
#map = affine_map<(d0, d1) -> (d0, d1)>
#map1 = affine_map<(d0, d1) -> (d0)>
module {
  func.func @main(%arg0: tensor<7xi32>, %arg1: tensor<7xi32>) -> tensor<7xi32> {
    %cst = arith.constant dense<1> : tensor<7x16xi32>
    %0:2 = linalg.generic {indexing_maps = [#map, #map, #map1, #map1], iterator_types = ["parallel", "reduction"]} ins(%cst, %cst : tensor<7x16xi32>, tensor<7x16xi32>) outs(%arg1, %arg0 : tensor<7xi32>, tensor<7xi32>) {
    ^bb0(%in: i32, %in_0: i32, %out: i32, %out_1: i32):
      %1 = linalg.index 1 : index
      %2 = arith.index_cast %1 : index to i32
      %3 = arith.addi %out, %2 : i32
      linalg.yield %3, %in_0 : i32, i32
    } -> (tensor<7xi32>, tensor<7xi32>)
    return %0#0 : tensor<7xi32>
  }
}
