// A loop that starts at an argument.
// Beside: specialization-drops-results
// phifuzz: pipeline = builtin.module(scf-for-loop-specialization)
// phifuzz: arg1 = 1
func.func @main(%x: i32, %from: index) -> i32 {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = scf.for %i = %from to %c3 step %c1 iter_args(%a = %x) -> i32 {
    %twice = arith.addi %a, %a : i32
    scf.yield %twice : i32
  }
  return %r : i32
}
