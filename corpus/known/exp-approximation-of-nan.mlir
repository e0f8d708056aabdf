// The approximation of `exp` converts its exponent to an integer also for a NaN, which gives
// poison.
// Area: other
// Origin: campaign
// Confirmed: By definition: the output of `mlir-opt` lets a NaN reach `arith.fptosi`, and
// multiplies the result by what that gives.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg),test-math-polynomial-approximation)
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 1, 1]
// phifuzz: shape1 = [1, 1, 1]
// phifuzz: arg0 = [0xffc00000]
// phifuzz: finds = wrong-result
// phifuzz: id = 228f4f18
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by ExpApproximation showing poison: excuse math.exp when $0 != $0
module {
  func.func @main(%arg0: tensor<1x?x1xf32>, %arg1: tensor<1x?x1xi1>) -> tensor<1x?x1xi1> {
    %0 = tosa.exp %arg0 : (tensor<1x?x1xf32>) -> tensor<1x?x1xf32>
    %1 = tosa.greater_equal %0, %arg0 : (tensor<1x?x1xf32>, tensor<1x?x1xf32>) -> tensor<1x?x1xi1>
    %2 = tosa.logical_or %arg1, %1 : (tensor<1x?x1xi1>, tensor<1x?x1xi1>) -> tensor<1x?x1xi1>
    return %2 : tensor<1x?x1xi1>
  }
}
