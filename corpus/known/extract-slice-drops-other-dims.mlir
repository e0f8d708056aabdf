// When the sizes of a rank-reducing slice become constants, its type drops the first dimensions of one element, and not those that were dropped. tensor.extract_slice turns a row into a column, and tensor.insert_slice gets an invalid cast.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt folds the number of rows to 2, where the definition gives 1.
// Upstream: https://github.com/llvm/llvm-project/pull/178118
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: result0 = 1
// phifuzz: finds = wrong-result
// phifuzz: releases = 19, 22
// phifuzz: id = df00c03b
// phifuzz: antidote = wrong-result|invalid-ir|crash in * by *ConstantArgumentFolder<tensor??ExtractSliceOp*: veto tensor.extract_slice /static_sizes = array<i64:[^>]* 1[,>]/
// phifuzz: antidote = invalid-ir|wrong-result|crash in * by InsertSliceOpConstantArgumentFolder*: veto tensor.*insert_slice /static_sizes = array<i64:[^>]* 1[,>]/
// phifuzz: antidote = hang in canonicalize|transform-interpreter: remove tensor.extract_slice /static_sizes = array<i64:[^>]* 1[,>]/ in(scf.forall) carried0(scf.forall)
func.func @main(%m: memref<1x1x2x2xi32>) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t = bufferization.to_tensor %m restrict : memref<1x1x2x2xi32> to tensor<1x1x2x2xi32>
  %row = tensor.extract_slice %t[0, 0, 0, 1] [%c1, 1, %c2, 1] [1, 1, 1, 1] : tensor<1x1x2x2xi32> to tensor<?x?xi32>
  %rows = tensor.dim %row, %c0 : tensor<?x?xi32>
  return %rows : index
}

// -----

// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 16, 19, 22
func.func @main(%row: tensor<?x2xi32>, %t: tensor<2x3x2xi32>) -> tensor<2x3x2xi32> {
  %c1 = arith.constant 1 : index
  %r = tensor.insert_slice %row into %t[0, 0, 0] [%c1, 2, 1] [1, 1, 1] : tensor<?x2xi32> into tensor<2x3x2xi32>
  return %r : tensor<2x3x2xi32>
}
