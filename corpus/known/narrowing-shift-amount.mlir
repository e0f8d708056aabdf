// Narrowing checks that operands and result fit the narrow type, but not that a shift amount stays
// below its width.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's output shifts an i32 by 32, which arith's definition makes poison.
// Upstream: https://github.com/llvm/llvm-project/issues/218191
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(arith-int-range-narrowing{int-bitwidths-supported=32})
// phifuzz: arg0 = 1
// phifuzz: result0 = 0
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in arith-int-range-narrowing by NarrowElementwise showing poison|undefined-behaviour: veto arith.sh*
func.func @main(%x: i8) -> i64 {
  %wide = arith.extui %x : i8 to i64
  %c32 = arith.constant 32 : i64
  %r = arith.shrsi %wide, %c32 : i64
  return %r : i64
}
