// Each thread's accumulator is allocated in workgroup memory, where all threads get the same one.
// Area: iree
// Origin: campaign
// Confirmed: By rule: all threads of a workgroup accumulate in one `memref<1xi8>` of workgroup memory.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=hip iree-rocm-target=gfx1100})
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 3.14
// phifuzz: antidote = wrong-result in iree-codegen-gpu-distribute-forall showing race: skip if linalg.generic|linalg.*matmul*|linalg.*vec*|linalg.contract|linalg.*conv*
#map = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d2 mod 2)>
#map2 = affine_map<(d0, d1, d2) -> (d1)>
func.func @main(%arg0: tensor<16x32x16xi8>, %arg1: tensor<2xi8>, %arg2: tensor<32xi8>, %arg3: tensor<32xi8>) -> tensor<32xi8> {
  %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["reduction", "parallel", "reduction"]} ins(%arg0, %arg1 : tensor<16x32x16xi8>, tensor<2xi8>) outs(%arg2 : tensor<32xi8>) {
  ^bb0(%in: i8, %in_0: i8, %out: i8):
    %2 = arith.addi %in_0, %out : i8
    linalg.yield %2 : i8
  } -> tensor<32xi8>
  %1 = linalg.elementwise kind=#linalg.elementwise_kind<sub> ins(%0, %arg3 : tensor<32xi8>, tensor<32xi8>) outs(%arg2 : tensor<32xi8>) -> tensor<32xi8>
  return %1 : tensor<32xi8>
}
