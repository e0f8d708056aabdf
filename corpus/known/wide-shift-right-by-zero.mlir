// The emulation of a wide shift to the right shifts the upper half left by its whole width when the
// amount is zero. It is another pattern than that of wide-shift-by-zero.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's output shifts an i32 by 32 and ors that into the result, which arith.shli
// defines as poison.
// phifuzz: pipeline = builtin.module(arith-emulate-wide-int)
// phifuzz: arg0 = 0
// phifuzz: result0 = 1
// phifuzz: finds = wrong-result
// phifuzz: releases = 19, 22
// phifuzz: id = 843391d7
// phifuzz: antidote = wrong-result in arith-emulate-wide-int: excuse arith.shr?i when $1 == 0
func.func @main(%n: i32) -> i32 {
  %one = arith.constant 1 : i64
  %amount = arith.extui %n : i32 to i64
  %shifted = arith.shrui %one, %amount : i64
  %r = arith.trunci %shifted : i64 to i32
  return %r : i32
}
