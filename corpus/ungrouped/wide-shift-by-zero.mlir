// The bug of ../known/wide-shift-by-zero.mlir, under another id.
// phifuzz: pipeline = builtin.module(arith-emulate-wide-int)
// phifuzz: arg0 = 0
// phifuzz: result0 = 1
// phifuzz: finds = wrong-result
// phifuzz: releases = 19, 22
func.func @main(%n: i32) -> i32 {
  %one = arith.constant 1 : i64
  %amount = arith.extui %n : i32 to i64
  %shifted = arith.shrui %one, %amount : i64
  %r = arith.trunci %shifted : i64 to i32
  return %r : i32
}
