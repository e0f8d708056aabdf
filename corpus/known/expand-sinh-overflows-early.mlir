// The expansions of `sinh` and `cosh` halve `exp(x)` only after it has overflowed.
// Area: other
// Origin: campaign
// Confirmed: By definition: the output of `mlir-opt` takes `math.exp` of 11.23 in f16, which is
// 75,000 and so infinite, where sinh is 37,536.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(math-expand-ops,test-math-polynomial-approximation)
// phifuzz: entry = @main
// phifuzz: arg0 = [0, 11.2265625]
// phifuzz: finds = wrong-result
// phifuzz: id = f4161dd4
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * with /math-expand-ops/ showing wrong-number: excuse math.sinh|math.cosh when $0 > 11 or $0 < -11
module {
  func.func @main(%arg0: vector<3x2xf16>) -> vector<3x2xf16> {
    %0 = math.sinh %arg0 : vector<3x2xf16>
    return %0 : vector<3x2xf16>
  }
}
