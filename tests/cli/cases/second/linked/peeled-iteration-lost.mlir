// A loop whose step does not divide its range.
// Beside: peel-reversed-range
// phifuzz: pipeline = builtin.module(scf-for-loop-peeling)
// phifuzz: arg0 = 1
// phifuzz: arg1 = 5
func.func @main(%x: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %r = scf.for %i = %c0 to %n step %c2 iter_args(%a = %x) -> i32 {
    %twice = arith.addi %a, %a : i32
    scf.yield %twice : i32
  }
  return %r : i32
}
