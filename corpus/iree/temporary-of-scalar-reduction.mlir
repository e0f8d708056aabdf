// A reduction to a scalar whose output is also an input keeps a `memref.alloc` that is not converted.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan iree-vulkan-target=valhall})
// phifuzz: entry = @main
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-convert-to-spirv saying /memref.alloc'/: skip if linalg.* repeats
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
func.func @main(%arg0: tensor<16xf16>, %arg1: tensor<16xf16>, %arg2: tensor<f16>, %arg3: tensor<16xf16>) -> tensor<f16> {
  %0 = linalg.generic {indexing_maps = [#map, #map, #map1, #map1], iterator_types = ["reduction"]} ins(%arg0, %arg3, %arg2 : tensor<16xf16>, tensor<16xf16>, tensor<f16>) outs(%arg2 : tensor<f16>) {
  ^bb0(%in: f16, %in_0: f16, %in_1: f16, %out: f16):
    %1 = linalg.index 0 : index
    %extracted = tensor.extract %arg1[%1] : tensor<16xf16>
    %2 = arith.mulf %out, %extracted : f16
    linalg.yield %2 : f16
  } -> tensor<f16>
  return %0 : tensor<f16>
}
