// A branch that stores, and has no result.
// Beside: dead-values-constant-branch
// phifuzz: pipeline = builtin.module(remove-dead-values)
func.func @main(%go: i1, %x: i32, %m: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  scf.if %go {
    memref.store %x, %m[%c0] : memref<8xi32>
  }
  return
}
