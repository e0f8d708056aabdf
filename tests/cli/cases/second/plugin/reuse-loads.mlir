// Two loads of different elements.
// Beside: spirv-unify-ignores-stride
// phifuzz: pipeline = builtin.module(toy-reuse-loads)
func.func @main(%m: memref<2xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.load %m[%c0] : memref<2xi32>
  %b = memref.load %m[%c1] : memref<2xi32>
  %r = arith.subi %a, %b : i32
  return %r : i32
}
