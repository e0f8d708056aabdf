// A generic op that yields -0.0 is folded to a constant of +0.0.
// Area: other
// Origin: campaign
// Confirmed: The output is the constant 0.0.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg),pre-sparsification-rewrite)
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in pre-sparsification-rewrite by FoldInvariantYield showing sign-of-zero: veto linalg.generic
module {
  func.func @main() -> tensor<10x1x1xf32> {
    %0 = "tosa.const"() <{values = dense<-0.000000e+00> : tensor<5x1x1xf32>}> : () -> tensor<5x1x1xf32>
    %1 = tosa.const_shape  {values = dense<[2, 1, 1]> : tensor<3xindex>} : () -> !tosa.shape<3>
    %2 = tosa.tile %0, %1 : (tensor<5x1x1xf32>, !tosa.shape<3>) -> tensor<10x1x1xf32>
    return %2 : tensor<10x1x1xf32>
  }
}
