// The fold of `math.ceil` on f8E3M4 gives NaN for 1.0.
// Area: other
// Origin: campaign
// Confirmed: The output is the constant 0x78.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(test-math-polynomial-approximation)
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by fold on math.ceil|math.floor|math.round*|math.trunc: remove math.* /f[468]E[0-9]M/
module {
  func.func @main() -> f8E3M4 {
    %cst = arith.constant 1.000000e+00 : f8E3M4
    %0 = math.ceil %cst : f8E3M4
    return %0 : f8E3M4
  }
}
