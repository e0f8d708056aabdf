// A loop that changes the value that it carries.
// Beside: intrange-parallel-result
// phifuzz: pipeline = builtin.module(int-range-optimizations)
func.func @main(%y: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %x = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %c3 step %c1 iter_args(%a = %x) -> i32 {
    %twice = arith.addi %a, %y : i32
    scf.yield %twice : i32
  }
  return %r : i32
}
