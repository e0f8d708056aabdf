// A loop of five iterations.
// Beside: affine-unroll-reversed-range
// phifuzz: pipeline = builtin.module(func.func(affine-loop-unroll))
func.func @main(%x: i32, %m: memref<8xi32>) {
  affine.for %i = 0 to 5 {
    affine.store %x, %m[%i] : memref<8xi32>
  }
  return
}
