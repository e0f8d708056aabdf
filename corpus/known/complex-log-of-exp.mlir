// The logarithm of a complex exponential is folded to its operand, although it wraps the imaginary
// part.
// Area: other
// Origin: campaign
// Confirmed: The output returns its argument.
// Upstream: https://github.com/llvm/llvm-project/pull/212781
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(arith-int-range-narrowing)
// phifuzz: entry = @main
// phifuzz: arg0 = [0, 4.0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by fold on complex.log: remove complex.log from(complex.exp)
module {
  func.func @main(%arg0: complex<f64>) -> complex<f64> {
    %0 = complex.exp %arg0 : complex<f64>
    %1 = complex.log %0 : complex<f64>
    return %1 : complex<f64>
  }
}
