// The copy out of the fast buffer stands at the end of the block, even where the buffer that it
// writes has been freed by then.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's output stores to a buffer after its dealloc.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-data-copy-generate{fast-mem-space=0},affine-data-copy-generate))
// phifuzz: arg0 = [1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in affine-data-copy-generate showing undefined-behaviour: remove memref.dealloc
func.func @main(%m: memref<4x4xi32>) {
  %x = affine.load %m[0, 3] : memref<4x4xi32>
  return
}
