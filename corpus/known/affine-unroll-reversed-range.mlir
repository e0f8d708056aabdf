// Unrolling computes a negative trip count for a reversed range, and starts the cleanup loop below
// the upper bound, so it runs.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner leaves the buffer alone before the pass, and corrupts its heap after it.
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(func.func(affine-loop-unroll))
// phifuzz: arg0 = 2
// phifuzz: arg1 = [7]
// phifuzz: expect1 = [7, 0, 0, 0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 16, 19, 22
// phifuzz: antidote = wrong-result in affine-loop-unroll: excuse affine.for when lower > upper
// phifuzz: antidote = hang in affine-loop-unroll: remove affine.for from(arith.constant|affine.apply /-> \(index\)/)
func.func @main(%x: i32, %out: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  affine.for %i = 3 to %c0 {
    affine.store %x, %out[%i] : memref<8xi32>
  }
  return
}
