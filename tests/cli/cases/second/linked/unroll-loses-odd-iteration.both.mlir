// The range of the first loop is reversed, and the second has five iterations.
// Beside: affine-unroll-reversed-range
// phifuzz: pipeline = builtin.module(func.func(affine-loop-unroll))
// phifuzz: arg0 = 2
// phifuzz: arg1 = [7]
// phifuzz: arg2 = [7]
func.func @main(%x: i32, %m: memref<8xi32>, %n: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  affine.for %i = 3 to %c0 {
    affine.store %x, %m[%i] : memref<8xi32>
  }
  affine.for %i = 0 to 5 {
    affine.store %x, %n[%i] : memref<8xi32>
  }
  return
}
