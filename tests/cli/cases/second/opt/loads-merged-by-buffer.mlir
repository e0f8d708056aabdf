// Two loads of different elements.
// Beside: affine-else-taken-for-then
// phifuzz: pipeline = builtin.module(func.func(affine-scalrep))
func.func @main(%m: memref<8xi32>) -> i32 {
  %a = affine.load %m[0] : memref<8xi32>
  %b = affine.load %m[1] : memref<8xi32>
  %r = arith.subi %a, %b : i32
  return %r : i32
}
