// The bug of ../known/affine-data-copy-after-dealloc.mlir, under another id.
// phifuzz: pipeline = builtin.module(func.func(affine-data-copy-generate))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 16, 19, 22
func.func @main(%m: memref<1xi32>) {
  %x = affine.load %m[0] : memref<1xi32>
  %late = memref.alloc() : memref<1x1xi32>
  %y = affine.load %late[0, 0] : memref<1x1xi32>
  return
}
