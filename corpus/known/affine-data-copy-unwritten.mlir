// The region of two stores is their bounding box. It is copied out without having been copied in,
// so elements that no store touches are overwritten.
// Area: other
// Origin: campaign
// Confirmed: With `fast-mem-space=0`, mlir-runner gives garbage in place of the 7.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-data-copy-generate))
// phifuzz: arg0 = 2
// phifuzz: arg1 = [7]
// phifuzz: expect1 = [7, 0, 0, 2]
// phifuzz: finds = wrong-result
// phifuzz: releases = 16, 19, 22
// phifuzz: antidote = wrong-result in affine-data-copy-generate showing undefined-value: remove affine.store
func.func @main(%x: i32, %out: memref<4x4xi32>) {
  affine.for %i = 0 to 4 {
    affine.store %x, %out[%i, 3] : memref<4x4xi32>
    affine.store %x, %out[1, 0] : memref<4x4xi32>
  }
  return
}
