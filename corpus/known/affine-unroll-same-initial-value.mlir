// The cleanup loop's initial values are replaced by value and not by position. Two carried values
// that start equal thus both go on from one result.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives 4, where the definitions give 8.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-loop-unroll))
// phifuzz: arg0 = 1
// phifuzz: result0 = 8
// phifuzz: finds = wrong-result
// phifuzz: releases = 16, 19, 22
// phifuzz: antidote = wrong-result in affine-loop-unroll: remove affine.for results repeats
func.func @main(%x: i32) -> i32 {
  %r:2 = affine.for %i = 0 to 7 iter_args(%sum = %x, %same = %x) -> (i32, i32) {
    %next = arith.addi %x, %sum : i32
    affine.yield %next, %same : i32, i32
  }
  return %r#0 : i32
}
