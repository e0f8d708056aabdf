// The bug of ../known/affine-lowering-ignores-failure.mlir, under another id.
// phifuzz: pipeline = builtin.module(func.func(affine-loop-coalescing),canonicalize,lower-affine)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 19, 22
func.func @main(%m: memref<5x5xi32>) {
  affine.for %i = 0 to 5 {
    affine.for %j = 0 to 0 {
      %x = affine.load %m[%i, %j] : memref<5x5xi32>
      affine.store %x, %m[%i, %j] : memref<5x5xi32>
    }
  }
  return
}
