// The expansions of complex `tan`, `tanh` and `rsqrt` compare with an infinite constant under the
// op's own `ninf`, which makes poison of every result.
// Area: other
// Origin: campaign
// Confirmed: The output has an `arith.cmpf` with `fastmath<fast>` against infinity.
// Later: live in 24
// phifuzz: pipeline = builtin.module(convert-complex-to-standard)
// phifuzz: entry = @main
// phifuzz: arg0 = [1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in convert-complex-to-standard showing poison: rewrite /fastmath<[^>]*>/ to /fastmath<none>/ if complex.* /fastmath<(fast|[^>]*(ninf|nnan))/
module {
  func.func @main(%arg0: complex<f64>) -> complex<f64> {
    %0 = complex.tan %arg0 fastmath<fast> : complex<f64>
    return %0 : complex<f64>
  }
}
