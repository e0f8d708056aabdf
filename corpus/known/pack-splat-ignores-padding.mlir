// A pack of a splat constant folds to a splat, whatever the padding value.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's output is all zeros. By linalg.pack's definition the last element is the
// padding, 1.
// Later: live in 24
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: arg0 = 1
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = c5c3d45c
// phifuzz: antidote = wrong-result in * on linalg.pack: remove linalg.pack /operandSegmentSizes = array<i32: 1, 1, 1/ needs0(arith.constant|func.func)
func.func @main(%padding: i32) -> tensor<1x4xi32> {
  %zeros = arith.constant dense<0> : tensor<3xi32>
  %empty = tensor.empty() : tensor<1x4xi32>
  %packed = linalg.pack %zeros padding_value(%padding : i32) inner_dims_pos = [0] inner_tiles = [4]
      into %empty : tensor<3xi32> -> tensor<1x4xi32>
  return %packed : tensor<1x4xi32>
}
