// Unroll-and-jam gives a loop inside an affine.parallel more initial values, but no arguments for
// them.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-loop-unroll-jam{unroll-jam-factor=2}))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 16, 19, 22
// phifuzz: id = a93e6fd1
// phifuzz: antidote = invalid-ir|crash in affine-loop-unroll-jam: remove affine.for results in(affine.parallel|affine.if)
func.func @main(%x: i32) {
  affine.for %i = 0 to 2 {
    affine.parallel (%j) = (0) to (4) {
      %r = affine.for %k = 2 to 4 iter_args(%a = %x) -> i32 {
        affine.yield %a : i32
      }
    }
  }
  return
}
