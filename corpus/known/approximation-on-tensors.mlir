// The polynomial approximations broadcast their constants only for vectors, so on tensors they mix
// scalars with tensors.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(test-math-polynomial-approximation)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash in test-math-polynomial-approximation: remove math.* /tensor</
module {
  func.func @main(%arg0: tensor<1x?xf32>) -> tensor<1x?xf32> {
    %0 = math.exp %arg0 : tensor<1x?xf32>
    return %0 : tensor<1x?xf32>
  }
}
