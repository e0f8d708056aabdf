// A producer that writes one element is fused into a consumer that updates all, and overwrites that
// update in a later iteration.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives [1, 1, 1], where the definitions give [1, 2, 1].
// Upstream: https://github.com/llvm/llvm-project/pull/196604
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-loop-fusion))
// phifuzz: arg0 = 1
// phifuzz: arg1 = [0]
// phifuzz: expect1 = [1, 2, 1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 16, 19, 22
// phifuzz: antidote = wrong-result in affine-loop-fusion: remove affine.store in(affine.for parent(func.func) after(affine.for)) shares(affine.store in(affine.for parent(func.func) before(affine.for)))
func.func @main(%x: i32, %m: memref<3xi32>) {
  affine.for %i = 1 to 2 {
    affine.store %x, %m[%i] : memref<3xi32>
  }
  affine.for %i = 0 to 3 {
    %old = affine.load %m[%i] : memref<3xi32>
    %new = arith.addi %x, %old : i32
    affine.store %new, %m[%i] : memref<3xi32>
  }
  return
}
