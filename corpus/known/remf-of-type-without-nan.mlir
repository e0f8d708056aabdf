// The fold of a remainder by zero makes a NaN in a type that has none, which prints as the bits of
// zero.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt prints the constant as 0x0, and as 0.000000e+00 once it has read that.
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(arith-int-range-narrowing)
// phifuzz: finds = round-trip
// phifuzz: releases = 22
// phifuzz: antidote = round-trip in print saying /arith keeps its value/: remove arith.constant /f[46]E/
module {
  func.func @main() -> f6E3M2FN {
    %cst = arith.constant 1.000000e+00 : f6E3M2FN
    %cst_0 = arith.constant 0.000000e+00 : f6E3M2FN
    %0 = arith.remf %cst, %cst_0 : f6E3M2FN
    return %0 : f6E3M2FN
  }
}
