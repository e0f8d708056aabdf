// An exponent of i1 that is true counts as -1, and the 1 that is divided is then -1 too.
// Area: other
// Origin: campaign
// Confirmed: The output is `arith.divsi` of -1 by -1 in i1, which overflows.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(test-math-algebraic-simplification)
// phifuzz: entry = @main
// phifuzz: arg0 = 1
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by PowIStrengthReduction*: veto math.ipowi /i1[>)]/
module {
  func.func @main(%arg0: i1) -> i1 {
    %true = arith.constant true
    %0 = math.ipowi %arg0, %true : i1
    return %0 : i1
  }
}
