// The lowering of a rounding shift of i1 truncates to the same width.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg))
// phifuzz: finds = invalid-ir
// phifuzz: id = 5a11dfdf
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in tosa-to-linalg: remove tosa.arithmetic_right_shift /[<x]i1>/
module {
  func.func @main() {
    %0 = "tosa.const"() <{values = dense<true> : tensor<1x1x1xi1>}> : () -> tensor<1x1x1xi1>
    %1 = tosa.arithmetic_right_shift %0, %0 {round = true} : (tensor<1x1x1xi1>, tensor<1x1x1xi1>) -> tensor<1x1x1xi1>
    return
  }
}
