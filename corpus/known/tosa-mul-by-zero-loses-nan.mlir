// A float product with zero is folded to zero, although the other factor may be NaN or infinite.
// Area: other
// Origin: campaign
// Confirmed: The output is the constant 0.0.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg))
// phifuzz: entry = @main
// phifuzz: arg0 = [0xffc00000]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by fold on tosa.mul: remove tosa.mul /f(16|32|64)>/
module {
  func.func @main(%arg0: tensor<1xf32>) -> tensor<1xf32> {
    %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %2 = tosa.mul %arg0, %0, %1 : (tensor<1xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<1xf32>
    return %2 : tensor<1xf32>
  }
}
