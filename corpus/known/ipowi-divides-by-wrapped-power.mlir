// A power with a negative exponent becomes one divided by the positive power, which may have
// wrapped to zero.
// Area: other
// Origin: campaign
// Confirmed: By definition: the output of `mlir-opt` divides by 4 * 4, which is 0 in i4, where the
// source gives 0.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(test-math-algebraic-simplification)
// phifuzz: entry = @main
// phifuzz: arg0 = 4
// phifuzz: finds = wrong-result
// phifuzz: id = 55c27f22
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by PowIStrengthReduction* showing division-by-zero: veto math.ipowi not /i1[>)]/
module {
  func.func @main(%arg0: i4) -> i4 {
    %c-2_i4 = arith.constant -2 : i4
    %0 = math.ipowi %arg0, %c-2_i4 : i4
    return %0 : i4
  }
}
