// The Vulkan runtime binds exactly a tensor's bytes, while shaders access whole words. Vulkan leaves that undefined; the runtime once rounded ranges up.
// Area: iree
// Origin: campaign
// Confirmed: iree-run-module prints another result than the source has.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan})
// phifuzz: finds = wrong-result
// phifuzz: releases = 3.14
// phifuzz: antidote = wrong-result|crash in runtime saying /part of a word/: skip if func.func
#map = affine_map<(d0) -> (d0)>
func.func @main(%arg0: tensor<1xi8>) -> tensor<1xi32> {
  %cst = arith.constant dense<1> : tensor<1xi32>
  %0 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel"]} ins(%arg0 : tensor<1xi8>) outs(%cst : tensor<1xi32>) {
  ^bb0(%in: i8, %out: i32):
    %1 = arith.extsi %in : i8 to i32
    linalg.yield %1 : i32
  } -> tensor<1xi32>
  return %0 : tensor<1xi32>
}
