// Two truncations are folded into one that keeps the flag of the second, although the first may
// drop set bits.
// Area: other
// Origin: campaign
// Confirmed: The output is one trunci with nuw, from i32.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(math-expand-ops)
// phifuzz: entry = @main
// phifuzz: arg0 = -2147483648
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by fold on arith.trunci showing poison: remove arith.trunci /n[us]w/ from0(arith.trunci)
module {
  func.func @main(%arg0: i32) -> i1 {
    %0 = arith.trunci %arg0 : i32 to i16
    %1 = arith.trunci %0 overflow<nuw> : i16 to i1
    return %1 : i1
  }
}
