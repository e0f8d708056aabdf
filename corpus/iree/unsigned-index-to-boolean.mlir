// An `arith.index_castui` to i1 is not converted.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-convert-to-spirv saying /arith.index_castui/: skip if arith.index_castui
#map = affine_map<(d0, d1, d2) -> (d1, d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
func.func @main(%arg0: tensor<2x2x2xi1>, %arg1: tensor<2x2x2xi1>) -> tensor<2x2x2xi1> {
  %0 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg1 : tensor<2x2x2xi1>) outs(%arg0 : tensor<2x2x2xi1>) {
  ^bb0(%in: i1, %out: i1):
    %1 = linalg.index 0 : index
    %2 = arith.index_castui %1 : index to i1
    linalg.yield %2 : i1
  } -> tensor<2x2x2xi1>
  return %0 : tensor<2x2x2xi1>
}
