// A reduction runs in place on its output, while its body still extracts from that tensor's first values.
// Area: iree
// Origin: campaign
// Confirmed: iree-run-module prints another result than the source has.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan iree-vulkan-target=valhall})
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 3.14
// phifuzz: antidote = wrong-result in iree-codegen-iree-comprehensive-bufferize: skip if linalg.generic holds(tensor.extract)
#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d1, d2)>
func.func @main(%arg0: tensor<2x2x2xi8>, %arg1: tensor<2x2xi8>) -> tensor<2x2xi8> {
  %0 = linalg.generic {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction", "parallel", "parallel"]} ins(%arg0, %arg0 : tensor<2x2x2xi8>, tensor<2x2x2xi8>) outs(%arg1 : tensor<2x2xi8>) {
  ^bb0(%in: i8, %in_0: i8, %out: i8):
    %c0 = arith.constant 0 : index
    %extracted = tensor.extract %arg1[%c0, %c0] : tensor<2x2xi8>
    %1 = arith.subi %in, %extracted : i8
    %2 = arith.maxsi %out, %1 : i8
    linalg.yield %2 : i8
  } -> tensor<2x2xi8>
  return %0 : tensor<2x2xi8>
}
