// The last vector of a loop is cut off at the end of the buffer, but not at the loop's upper bound.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives [5, 5, 5, 5], where the definitions give [5, 5, 5, 1].
// Upstream: https://github.com/llvm/llvm-project/issues/218120
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))
// phifuzz: arg0 = 5
// phifuzz: arg1 = [1, 1, 1, 1]
// phifuzz: expect1 = [5, 5, 5, 1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 16, 19, 22
// phifuzz: antidote = wrong-result in affine-super-vectorize: excuse affine.for when span !% @virtual-vector-size
func.func @main(%x: i32, %out: memref<4xi32>) {
  affine.for %i = 0 to 3 {
    affine.store %x, %out[%i] : memref<4xi32>
  }
  return
}
