// A slice that is moved above a linalg op is replaced by a result of a more static type, with no
// cast.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-linalg-transform-patterns{test-bubble-up-extract-slice-op-pattern}))
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 1, 1]
// phifuzz: arg1 = 0
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by BubbleUpExtractSliceOpPattern: veto tensor.extract_slice /-> .*\?/
module {
  func.func @main(%arg0: tensor<?x?x?xi32>, %arg1: index, %arg2: tensor<?x?x?xi32>) -> tensor<?x?x1xi32> {
    %0 = linalg.min ins(%arg0, %arg0 : tensor<?x?x?xi32>, tensor<?x?x?xi32>) outs(%arg2 : tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
    %c1 = arith.constant 1 : index
    %extracted_slice = tensor.extract_slice %0[0, 0, %arg1] [%c1, %arg1, 1] [1, 1, 1] : tensor<?x?x?xi32> to tensor<?x?x1xi32>
    return %extracted_slice : tensor<?x?x1xi32>
  }
}
