// Reducing the rank of a matmul collapses a buffer with dynamic strides.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(one-shot-bufferize,func.func(test-linalg-rank-reduce-contraction-ops))
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 1]
// phifuzz: shape1 = [1, 1]
// phifuzz: shape2 = [1, 1]
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash|invalid-ir in test-linalg-rank-reduce-contraction-ops: remove linalg.* /strided</
module {
  func.func @main(%arg0: tensor<?x?xi32>, %arg1: tensor<?x1xi32>, %arg2: tensor<?x1xi32>) {
    %0 = linalg.matmul ins(%arg0, %arg1 : tensor<?x?xi32>, tensor<?x1xi32>) outs(%arg2 : tensor<?x1xi32>) -> tensor<?x1xi32>
    return
  }
}
