// The fold of a cast from i1 to a float takes true for -1.
// Area: other
// Origin: campaign
// Confirmed: The output is the constant -1.0.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-layerwise-constant-fold))
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by fold on tosa.cast: remove tosa.cast /i1>/
module {
  func.func @main() -> tensor<f32> {
    %cst = arith.constant dense<true> : tensor<i1>
    %0 = tosa.cast %cst : (tensor<i1>) -> tensor<f32>
    return %0 : tensor<f32>
  }
}
