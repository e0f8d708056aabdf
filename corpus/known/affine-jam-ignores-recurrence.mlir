// Unroll-and-jam copies a carried value that is no reduction, and keeps only the first copy's
// result. The pass picks the loop itself, and documents no precondition.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives 4, where the definitions give 32.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-loop-unroll-jam))
// phifuzz: arg0 = 1
// phifuzz: result0 = 32
// phifuzz: finds = wrong-result
// phifuzz: releases = 16, 19, 22
// phifuzz: antidote = wrong-result in affine-loop-unroll-jam: remove affine.for results not child(arith.* carried(affine.for) not repeats feeds(affine.yield))
func.func @main(%x: i32) -> i32 {
  %r = affine.for %i = 0 to 5 iter_args(%a = %x) -> i32 {
    %twice = arith.addi %a, %a : i32
    affine.yield %twice : i32
  }
  return %r : i32
}
