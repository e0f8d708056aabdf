// A buffer of `vector<4xi8>` is read as one of `vector<4xi32>` on a target without 8-bit storage.
// Area: iree
// Origin: campaign
// Confirmed: iree-run-module prints another result than the source has.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=vulkan})
// phifuzz: finds = wrong-result
// phifuzz: releases = 3.14
// phifuzz: antidote = wrong-result in iree-convert-to-spirv with /device=vulkan/ showing undefined-behaviour|wrong-number|undefined-value: skip if linalg.*|tosa.*|tensor.*|arith.* /x(i8|i16|i1)>/
func.func @main(%arg0: tensor<8x4x8xi8>) -> tensor<8x8x4xi8> {
  %cst = arith.constant dense<1> : tensor<8x8x4xi8>
  %transposed = linalg.transpose ins(%arg0 : tensor<8x4x8xi8>) outs(%cst : tensor<8x8x4xi8>) permutation = [2, 0, 1]
  return %transposed : tensor<8x8x4xi8>
}
