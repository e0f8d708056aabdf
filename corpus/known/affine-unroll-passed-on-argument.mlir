// When a loop yields another of its carried values, every unrolled copy yields the value of the
// first iteration.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives 1, where the definitions give 11.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-loop-unroll{unroll-factor=-1}))
// phifuzz: arg0 = 1
// phifuzz: arg1 = 2
// phifuzz: result0 = 11
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in affine-loop-unroll: remove affine.for not repeats child(affine.yield carried(affine.for))
func.func @main(%x: i32, %y: i32) -> i32 {
  %ten = arith.constant 10 : i32
  %r:2 = affine.for %i = 0 to 2 iter_args(%now = %x, %before = %y) -> (i32, i32) {
    %next = arith.addi %now, %ten : i32
    affine.yield %next, %now : i32, i32
  }
  return %r#1 : i32
}
