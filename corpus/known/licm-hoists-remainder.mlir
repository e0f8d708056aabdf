// arith.remui counts as safe to run anywhere, so it is lifted out of a loop that does not run when
// its divisor is zero. So do arith.remsi and arith.floordivsi.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives 0 before the pass, and dies of a division by zero after it.
// Upstream: https://github.com/llvm/llvm-project/pull/188263
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(loop-invariant-code-motion)
// phifuzz: arg0 = 0
// phifuzz: result0 = 0
// phifuzz: finds = wrong-result
// phifuzz: releases = 19, 22
// phifuzz: id = a912a1c5
// phifuzz: antidote = wrong-result in * on arith.rem?i|arith.floordivsi showing division-by-zero|undefined-behaviour: remove arith.rem?i|arith.floordivsi in(scf.*|affine.*)
// phifuzz: antidote = wrong-result in *invariant* showing division-by-zero|undefined-behaviour: remove arith.rem?i|arith.floordivsi in(scf.*|affine.*)
func.func @main(%n: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %seven = arith.constant 7 : i32
  %r = scf.for %i = %zero to %n step %one iter_args(%a = %zero) -> i32 : i32 {
    %rest = arith.remui %seven, %n : i32
    scf.yield %rest : i32
  }
  return %r : i32
}
