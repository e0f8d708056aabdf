// The lowering of `rescale` mixes widths for an input of i64.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in tosa-to-linalg by RescaleConverter: remove tosa.rescale /i(48|64)>/
module {
  func.func @main(%arg0: tensor<1xi32>, %arg1: tensor<1xi8>, %arg2: tensor<1xi64>) {
    %0 = tosa.rescale %arg2, %arg0, %arg1, %arg2, %arg2 {input_unsigned = false, output_unsigned = true, per_channel = true, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<1xi64>, tensor<1xi32>, tensor<1xi8>, tensor<1xi64>, tensor<1xi64>) -> tensor<1xi64>
    return
  }
}
