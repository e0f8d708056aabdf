// A signed op or comparison is narrowed when its operands fit the narrow type only without a sign, and the reverse.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives 4294967295, where the definitions give 1.
// Upstream: https://github.com/llvm/llvm-project/pull/189676
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(arith-int-range-narrowing{int-bitwidths-supported=32})
// phifuzz: arg0 = -1
// phifuzz: result0 = 1
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in arith-int-range-narrowing by NarrowElementwise on arith.m???i|arith.*div?i|arith.rem?i: veto arith.m???i|arith.*div?i|arith.rem?i
// phifuzz: antidote = wrong-result in arith-int-range-narrowing by NarrowElementwise showing wrong-number|division-by-zero: veto arith.m???i|arith.*div?i|arith.rem?i|arith.shr?i
func.func @main(%x: i32) -> i64 {
  %wide = arith.extui %x : i32 to i64
  %one = arith.constant 1 : i64
  %least = arith.minsi %wide, %one : i64
  return %least : i64
}

// -----

// phifuzz: pipeline = builtin.module(arith-int-range-narrowing{int-bitwidths-supported=32})
// phifuzz: arg0 = -1
// phifuzz: result0 = 1
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in arith-int-range-narrowing by NarrowCmpI: veto arith.cmpi /predicate = [2-5] /
func.func @main(%x: i32) -> i32 {
  %one = arith.constant 1 : i64
  %wide = arith.extui %x : i32 to i64
  %greater = arith.cmpi sgt, %wide, %one : i64
  %r = arith.extui %greater : i1 to i32
  return %r : i32
}
