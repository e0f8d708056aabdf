// The expansion of math.ctlz halves the width at each step, which is right only for a power of two.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives 57, where the definitions give 62.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(math-expand-ops)
// phifuzz: arg0 = 1
// phifuzz: result0 = 62
// phifuzz: finds = wrong-result
// phifuzz: releases = 19, 22
// phifuzz: id = 8dea6958
// phifuzz: antidote = wrong-result in math-expand-ops: remove math.ctlz not /i(1|2|4|8|16|32|64)[>)]/
func.func @main(%x: i32) -> i32 {
  %wide = arith.extsi %x : i32 to i63
  %zeros = math.ctlz %wide : i63
  %r = arith.trunci %zeros : i63 to i32
  return %r : i32
}
