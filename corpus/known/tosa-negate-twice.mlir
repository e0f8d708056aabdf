// Two negations are folded away, although the first saturates at the most negative number.
// Area: other
// Origin: campaign
// Confirmed: The output returns its argument.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg))
// phifuzz: entry = @main
// phifuzz: arg0 = [-32768]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in *: remove tosa.negate needs0(tosa.negate)
module {
  func.func @main(%arg0: tensor<1xi16>) -> tensor<1xi16> {
    %0 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
    %1 = tosa.negate %arg0, %0, %0 : (tensor<1xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<1xi16>
    %2 = tosa.negate %1, %0, %0 : (tensor<1xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<1xi16>
    return %2 : tensor<1xi16>
  }
}
