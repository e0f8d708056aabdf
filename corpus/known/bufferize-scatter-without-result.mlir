// A scatter to a tensor verifies without a result, and one to a memref with one, and bufferization
// dies on both.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: live in 24
// phifuzz: pipeline = builtin.module(one-shot-bufferize)
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash|invalid-ir in one-shot-bufferize|eliminate-empty-tensors: remove vector.scatter
// phifuzz: antidote = invalid-ir in * by ScatterFolder: veto vector.scatter not /: \((tensor<[^>]*>).*-> \(\1\)/
module {
  func.func @main(%arg0: tensor<1x1x1xindex>, %arg1: vector<1xi1>, %arg2: vector<1xindex>) {
    %c0 = arith.constant 0 : index
    vector.scatter %arg0[%c0, %c0, %c0] [%arg1], %arg1, %arg2 : tensor<1x1x1xindex>, vector<1xi1>, vector<1xi1>, vector<1xindex>
    return
  }
}
