// An upper bound that is a minimum.
// Beside: affine-lowering-ignores-failure
// phifuzz: pipeline = builtin.module(lower-affine)
// phifuzz: arg2 = 3
func.func @main(%x: i32, %m: memref<8xi32>, %n: index) {
  affine.for %i = 0 to min affine_map<()[s] -> (s, 8)>()[%n] {
    affine.store %x, %m[%i] : memref<8xi32>
  }
  return
}
