// Folds of tosa replace an op by its operand, although that has another type.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Upstream: https://github.com/llvm/llvm-project/pull/188188
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-layerwise-constant-fold))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * saying /type of return operand/: remove tosa.* /\?/
// phifuzz: antidote = invalid-ir in * by fold saying /type of return operand/: remove tosa.reverse
module {
  func.func @main(%arg0: tensor<?xi32>) -> tensor<1xi32> {
    %0 = tosa.transpose %arg0 {perms = array<i32: 0>} : (tensor<?xi32>) -> tensor<1xi32>
    return %0 : tensor<1xi32>
  }
}
