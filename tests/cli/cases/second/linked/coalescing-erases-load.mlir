// A loop that copies a buffer.
// Beside: affine-coalescing-erases-used-result
// phifuzz: pipeline = builtin.module(func.func(affine-loop-coalescing))
func.func @main(%from: memref<8xi32>, %m: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %from[%i] : memref<8xi32>
    affine.store %x, %m[%i] : memref<8xi32>
  }
  return
}
