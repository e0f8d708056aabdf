// When a loop yields one carried value unchanged, unrolling starts the cleanup loop from the
// initial values, and loses what the unrolled iterations computed.
// phifuzz: pipeline = builtin.module(func.func(affine-loop-unroll))
// phifuzz: arg0 = 1
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
func.func @main(%x: i32) -> i32 {
  %r:2 = affine.for %i = 0 to 7 iter_args(%sum = %x, %same = %x) -> (i32, i32) {
    %next = arith.addi %x, %sum : i32
    affine.yield %next, %same : i32, i32
  }
  return %r#0 : i32
}
