// Maximal fusion copies a producer that updates its buffer in place into the inner loop of the
// consumer, so each update happens once per row.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives 16, where the definitions give 2.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(convert-linalg-to-affine-loops,func.func(affine-loop-fusion{maximal=true}))
// phifuzz: arg0 = [1]
// phifuzz: arg1 = [2]
// phifuzz: expect0 = [2]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in affine-loop-fusion: remove affine.store in(affine.for parent(func.func) before(affine.for)) shares(affine.load in(affine.for parent(func.func) before(affine.for)))
// phifuzz: antidote = wrong-result in affine-loop-fusion with /maximal/: remove affine.store in(affine.for after(affine.for)) shares(affine.load in(affine.for after(affine.for)))
func.func @main(%x: memref<4xi32>, %factors: memref<4xi32>, %out: memref<4x4xi32>) {
  linalg.mul ins(%factors, %x : memref<4xi32>, memref<4xi32>) outs(%x : memref<4xi32>)
  linalg.broadcast ins(%x : memref<4xi32>) outs(%out : memref<4x4xi32>) dimensions = [0]
  return
}
