// The test of multi-use fusion replaces uses of the producer that stand before the fused op.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg,test-linalg-elementwise-fusion-patterns{fuse-multiuse-producer}))
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 1, 1]
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|hang|crash in test-linalg-elementwise-fusion-patterns with /fuse-multiuse-producer/: remove linalg.generic
module {
  func.func @main(%arg0: tensor<?x1x1xf32>, %arg1: tensor<?x1x1xf32>) -> tensor<?x1x1xi1> {
    %0 = tosa.greater %arg0, %arg1 : (tensor<?x1x1xf32>, tensor<?x1x1xf32>) -> tensor<?x1x1xi1>
    %1 = tosa.logical_not %0 : (tensor<?x1x1xi1>) -> tensor<?x1x1xi1>
    return %1 : tensor<?x1x1xi1>
  }
}
