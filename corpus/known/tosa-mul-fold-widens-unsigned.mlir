// The fold of `tosa.mul` does not sign-extend its factors to a wider result, so -127 times -127 is
// 1.
// Area: other
// Origin: campaign
// Confirmed: The output is the constant 1.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg))
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by fold on tosa.mul: remove tosa.mul /tensor<[^>]*i(8|16)>.* -> .*i32/
module {
  func.func @main() -> tensor<1xi32> {
    %0 = "tosa.const"() <{values = dense<-127> : tensor<1xi8>}> : () -> tensor<1xi8>
    %1 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %2 = tosa.mul %0, %0, %1 : (tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1xi32>
    return %2 : tensor<1xi32>
  }
}
