// The copies for a block stand at its two ends, even for a buffer that is allocated or freed in
// between.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's output stores to a buffer after its dealloc.
// phifuzz: pipeline = builtin.module(func.func(affine-data-copy-generate{fast-mem-space=0},affine-data-copy-generate))
// phifuzz: arg0 = [1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
func.func @main(%m: memref<4x4xi32>) {
  %x = affine.load %m[0, 3] : memref<4x4xi32>
  return
}
