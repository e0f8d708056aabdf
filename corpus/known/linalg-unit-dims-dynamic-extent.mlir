// When a dimension of one element is dropped from a result where it is dynamic, tensor.dim of it
// folds to zero.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives 0, where the definitions give 1.
// Later: live in 24
// phifuzz: pipeline = builtin.module(linalg-fold-unit-extent-dims)
// phifuzz: arg0 = 5
// phifuzz: result0 = 1
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = cf37853e
// phifuzz: antidote = wrong-result|invalid-ir|crash in linalg-fold-unit-extent-dims by DimOfReify*: remove linalg.* /\?/ /[<x]1x/
func.func @main(%x: i32) -> index {
  %c1 = arith.constant 1 : index
  %row = arith.constant dense<1> : tensor<1x6xi32>
  %column = tensor.empty(%c1) : tensor<6x?xi32>
  %t = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
                       iterator_types = ["parallel", "parallel"]}
      ins(%row : tensor<1x6xi32>) outs(%column : tensor<6x?xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %x : i32
  } -> tensor<6x?xi32>
  %r = tensor.dim %t, %c1 : tensor<6x?xi32>
  return %r : index
}
