// Unroll-and-jam starts every copy of a reduction at the initial value, and then adds the copies
// up.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives 12, where the definitions give 9.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-loop-unroll-jam))
// phifuzz: arg0 = 1
// phifuzz: result0 = 9
// phifuzz: finds = wrong-result
// phifuzz: releases = 16, 19, 22
// phifuzz: antidote = wrong-result in affine-loop-unroll-jam: remove affine.for results child(arith.* carried(affine.for) not repeats feeds(affine.yield))
func.func @main(%x: i32) -> i32 {
  %sum = affine.for %i = 0 to 8 iter_args(%s = %x) -> i32 {
    %next = arith.addi %s, %x : i32
    affine.yield %next : i32
  }
  return %sum : i32
}
