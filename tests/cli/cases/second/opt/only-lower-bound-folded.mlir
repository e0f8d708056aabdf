// An induction variable that is only doubled.
// Beside: range-folding-negative-factor
// phifuzz: pipeline = builtin.module(scf-for-loop-range-folding)
func.func @main(%x: i32, %m: memref<8xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    %even = arith.muli %i, %c2 : index
    memref.store %x, %m[%even] : memref<8xi32>
  }
  return
}
