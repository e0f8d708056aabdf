// A cast is put before an insert_slice to make its source static, while the size that the op is
// given stays a value.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by InsertSliceOpSourceCastInserter*: veto tensor.*insert_slice from(arith.constant /index/)
module {
  func.func @main(%arg0: tensor<1x?x1x1x1xi32>, %arg1: tensor<1x1x1x1x1xi32>) -> tensor<1x1x1x1x1xi32> {
    %c1 = arith.constant 1 : index
    %inserted_slice = tensor.insert_slice %arg0 into %arg1[0, %c1, %c1, 0, %c1] [1, %c1, 1, 1, 1] [1, 1, 1, 1, 1] : tensor<1x?x1x1x1xi32> into tensor<1x1x1x1x1xi32>
    return %inserted_slice : tensor<1x1x1x1x1xi32>
  }
}
