// The bug of ../known/affine-else-taken-for-then.mlir, under another id.
// phifuzz: pipeline = builtin.module(func.func(affine-parallelize))
// phifuzz: arg0 = [1, 2, 3, 4]
// phifuzz: finds = wrong-result
// phifuzz: releases = 16, 19, 22
func.func @main(%m: memref<4xi32>) {
  affine.for %i = 1 to 4 {
    affine.if affine_set<(i) : (i - 8 >= 0)>(%i) {
    } else {
      %x = affine.load %m[%i - 1] : memref<4xi32>
      affine.store %x, %m[%i] : memref<4xi32>
    }
  }
  return
}
