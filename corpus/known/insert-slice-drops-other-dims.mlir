// When the sizes of a rank-reducing tensor.insert_slice become constants, its source is cast to a
// type that lacks the first dimensions of one element, and not those that it lacked.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 16, 19, 22
// phifuzz: id = 7d7a9a64
// phifuzz: antidote = invalid-ir|wrong-result|crash in * by InsertSliceOpConstantArgumentFolder*: veto tensor.*insert_slice /static_sizes = array<i64:[^>]* 1[,>]/
func.func @main(%row: tensor<?x2xi32>, %t: tensor<2x3x2xi32>) -> tensor<2x3x2xi32> {
  %c1 = arith.constant 1 : index
  %r = tensor.insert_slice %row into %t[0, 0, 0] [%c1, 2, 1] [1, 1, 1] : tensor<?x2xi32> into tensor<2x3x2xi32>
  return %r : tensor<2x3x2xi32>
}
