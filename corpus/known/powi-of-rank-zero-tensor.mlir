// The strength reduction of `fpowi` broadcasts its 1.0 only for vectors, so on a tensor it gives a
// scalar.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(test-math-algebraic-simplification)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by PowIStrengthReduction*: veto math.* /tensor</
module {
  func.func @main() -> tensor<f32> {
    %cst = arith.constant dense<1.000000e+00> : tensor<f32>
    %cst_0 = arith.constant dense<true> : tensor<i1>
    %0 = math.fpowi %cst, %cst_0 : tensor<f32>, tensor<i1>
    return %0 : tensor<f32>
  }
}
