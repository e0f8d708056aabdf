// The lowering of a convolution takes a dynamic number of output channels from the input, not from
// the weights.
// Area: other
// Origin: campaign
// Confirmed: By definition: the output of `mlir-opt` makes an output of 2 channels for weights that
// have 1.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg-named))
// phifuzz: entry = @main
// phifuzz: shape0 = [2, 1, 2, 2]
// phifuzz: arg0 = [0]
// phifuzz: arg1 = [0]
// phifuzz: arg2 = [0]
// phifuzz: finds = wrong-result
// phifuzz: id = b2adea8d
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in tosa-to-linalg-named by ConvConverter*: remove tosa.conv?d /-> .*\?x[a-z]/
module {
  func.func @main(%arg0: tensor<?x1x2x2xi32>, %arg1: tensor<1x1x1x2xi32>, %arg2: tensor<1xi32>) {
    %0 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
    %1 = tosa.conv2d %arg0, %arg1, %arg2, %0, %0 {acc_type = i32, dilation = array<i64: 2, 2>, pad = array<i64: 1, 0, 1, 2>, stride = array<i64: 1, 2>} : (tensor<?x1x2x2xi32>, tensor<1x1x1x2xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2x?x?x?xi32>
    return
  }
}
