// A loop that stores its induction variable.
// Beside: licm-hoists-remainder
// phifuzz: pipeline = builtin.module(loop-invariant-code-motion)
func.func @main(%m: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    %x = arith.index_cast %i : index to i32
    memref.store %x, %m[%i] : memref<8xi32>
  }
  return
}
