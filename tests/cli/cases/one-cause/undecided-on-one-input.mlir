// The first pass leaves the result open on the one input on which the second shows it wrong.
// phifuzz: pipeline = builtin.module(func.func(tosa-layerwise-constant-fold,tosa-to-linalg))
module {
  func.func @main(%arg0: tensor<1x1xi16>) -> tensor<1x1xi16> {
    %0 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
    %1 = tosa.negate %arg0, %0, %0 : (tensor<1x1xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<1x1xi16>
    %2 = tosa.negate %1, %0, %0 : (tensor<1x1xi16>, tensor<1xi16>, tensor<1xi16>) -> tensor<1x1xi16>
    %3 = tosa.abs %2 : (tensor<1x1xi16>) -> tensor<1x1xi16>
    return %3 : tensor<1x1xi16>
  }
}
