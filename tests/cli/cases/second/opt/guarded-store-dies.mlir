// A store under an affine.if.
// Beside: affine-fusion-parallel-in-nest
// phifuzz: pipeline = builtin.module(func.func(affine-loop-fusion))
func.func @main(%x: i32, %m: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    affine.if affine_set<(i) : (i - 2 >= 0)>(%i) {
      affine.store %x, %m[%i] : memref<8xi32>
    }
  }
  return
}
