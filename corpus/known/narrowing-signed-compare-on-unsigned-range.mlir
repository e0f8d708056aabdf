// A signed comparison is narrowed when its operands fit the narrow type only without a sign. It is
// another pattern than that of narrowing-signed-op-on-unsigned-range.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives 0, where the definitions give 1.
// phifuzz: pipeline = builtin.module(arith-int-range-narrowing{int-bitwidths-supported=32})
// phifuzz: arg0 = -1
// phifuzz: result0 = 1
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = 47bd33dc
// phifuzz: antidote = wrong-result in arith-int-range-narrowing by NarrowCmpI: veto arith.cmpi /predicate = [2-5] /
func.func @main(%x: i32) -> i32 {
  %one = arith.constant 1 : i64
  %wide = arith.extui %x : i32 to i64
  %greater = arith.cmpi sgt, %wide, %one : i64
  %r = arith.extui %greater : i1 to i32
  return %r : i32
}
