// remove-dead-values leaves a broken scf.parallel when its reduction is used only inside a later
// loop.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(lower-affine,remove-dead-values)
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = 88501b43
// phifuzz: antidote = crash|invalid-ir in remove-dead-values: remove scf.parallel results
func.func @main(%out: memref<4xi32>) {
  %one = arith.constant 1 : i32
  %sum = affine.parallel (%i) = (0) to (4) reduce ("addi") -> i32 {
    affine.yield %one : i32
  }
  affine.for %i = 0 to 4 {
    affine.store %sum, %out[%i] : memref<4xi32>
  }
  return
}
