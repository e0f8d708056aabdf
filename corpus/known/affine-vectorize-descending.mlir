// The vectorizer turns a store whose subscript descends into a vector write that ascends.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives [1, 5, 5, 5], where the definitions give [5, 5, 5, 5].
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))
// phifuzz: arg0 = 5
// phifuzz: arg1 = [1]
// phifuzz: expect1 = [5, 5, 5, 5]
// phifuzz: finds = wrong-result
// phifuzz: releases = 16, 19, 22
// phifuzz: antidote = wrong-result in affine-super-vectorize: remove affine.load|affine.store /-[d(]| - [d(]|d[0-9] \*|div|mod/
func.func @main(%x: i32, %out: memref<4xi32>) {
  affine.for %i = 0 to 4 {
    affine.store %x, %out[3 - %i] : memref<4xi32>
  }
  return
}
