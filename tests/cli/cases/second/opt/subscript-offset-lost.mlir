// A store one element further on.
// Beside: affine-simplify-negative-modulo
// phifuzz: pipeline = builtin.module(canonicalize)
func.func @main(%x: i32, %m: memref<8xi32>) {
  affine.for %i = 0 to 4 {
    affine.store %x, %m[%i + 1] : memref<8xi32>
  }
  return
}
