// A gather from a slice counts its offsets by the slice's shape, and its buffer is a view with the strides of the whole.
// Area: iree
// Origin: campaign
// Confirmed: By rule: the kernel reads element 9 + 3 * i of rows that are 4 long, where the source reads 9 + 4 * i. It needs a GPU to run.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=cuda iree-cuda-target=sm_80})
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 3.14
// phifuzz: antidote = wrong-result in iree-convert-to-nvvm|iree-convert-to-rocdl: skip if linalg.generic holds(tensor.extract)
#map = affine_map<(d0, d1) -> (d1, d0)>
#map1 = affine_map<(d0, d1) -> (d0, d1)>
#map2 = affine_map<(d0, d1) -> ()>
func.func @main(%arg0: tensor<8x4xbf16>, %arg1: tensor<4x8xbf16>) -> tensor<bf16> {
  %c0 = arith.constant 0 : index
  %cst = arith.constant dense<1.000000e+00> : tensor<bf16>
  %extracted_slice = tensor.extract_slice %arg0[2, 1] [3, 3] [1, 1] : tensor<8x4xbf16> to tensor<3x3xbf16>
  %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["reduction", "reduction"]} ins(%arg0, %arg1 : tensor<8x4xbf16>, tensor<4x8xbf16>) outs(%cst : tensor<bf16>) {
  ^bb0(%in: bf16, %in_0: bf16, %out: bf16):
    %1 = linalg.index 1 : index
    %c2 = arith.constant 2 : index
    %2 = arith.minui %1, %c2 : index
    %extracted = tensor.extract %extracted_slice[%2, %c0] : tensor<3x3xbf16>
    %3 = arith.minnumf %extracted, %out : bf16
    linalg.yield %3 : bf16
  } -> tensor<bf16>
  return %0 : tensor<bf16>
}
