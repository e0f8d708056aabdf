// An induction variable has a user beside an addition.
// Beside: range-folding-negative-factor
// phifuzz: pipeline = builtin.module(scf-for-loop-range-folding)
func.func @main(%m: memref<8xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  scf.for %i = %c0 to %c3 step %c1 {
    %next = arith.addi %i, %c1 : index
    memref.store %next, %m[%i] : memref<8xindex>
  }
  return
}
