// A loop that ends at an argument.
// Beside: specialization-drops-results
// phifuzz: pipeline = builtin.module(scf-for-loop-specialization)
// phifuzz: arg1 = 3
func.func @main(%x: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> i32 {
    %twice = arith.addi %a, %a : i32
    scf.yield %twice : i32
  }
  return %r : i32
}
