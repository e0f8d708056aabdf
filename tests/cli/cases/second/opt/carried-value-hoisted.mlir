// A loop adds an invariant to the value that it carries.
// Beside: licm-hoists-remainder
// phifuzz: pipeline = builtin.module(loop-invariant-code-motion)
func.func @main(%x: i32, %y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %x) -> i32 {
    %sum = arith.addi %a, %y : i32
    scf.yield %sum : i32
  }
  return %r : i32
}
