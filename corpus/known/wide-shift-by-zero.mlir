// The emulation of a wide shift, to either side, shifts one half by its whole width when the amount is zero. That poison reaches the result.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives 1 for 0.
// Upstream: https://github.com/llvm/llvm-project/pull/198457
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(arith-emulate-wide-int)
// phifuzz: arg0 = 0
// phifuzz: result0 = 0
// phifuzz: finds = wrong-result
// phifuzz: releases = 19, 22
// phifuzz: id = e84dd6cb
// phifuzz: antidote = wrong-result in arith-emulate-wide-int: excuse arith.shli when $1 == 0
func.func @main(%n: i32) -> i32 {
  %one = arith.constant 1 : i64
  %c32 = arith.constant 32 : i64
  %amount = arith.extui %n : i32 to i64
  %shifted = arith.shli %one, %amount : i64
  %high = arith.shrui %shifted, %c32 : i64
  %r = arith.trunci %high : i64 to i32
  return %r : i32
}

// -----

// phifuzz: pipeline = builtin.module(arith-emulate-wide-int)
// phifuzz: arg0 = 0
// phifuzz: result0 = 1
// phifuzz: finds = wrong-result
// phifuzz: releases = 19, 22
// phifuzz: antidote = wrong-result in arith-emulate-wide-int: excuse arith.shr?i when $1 == 0
func.func @main(%n: i32) -> i32 {
  %one = arith.constant 1 : i64
  %amount = arith.extui %n : i32 to i64
  %shifted = arith.shrui %one, %amount : i64
  %r = arith.trunci %shifted : i64 to i32
  return %r : i32
}
