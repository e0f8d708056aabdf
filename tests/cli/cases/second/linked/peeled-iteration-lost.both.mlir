// The first loop runs zero times, and the step of the second does not divide its range.
// Beside: peel-zero-trip
// phifuzz: pipeline = builtin.module(scf-for-loop-peeling{peel-front=true})
// phifuzz: arg0 = 1
// phifuzz: arg1 = 0
// phifuzz: arg2 = 5
func.func @main(%x: i32, %none: index, %n: index) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %r = scf.for %i = %c0 to %none step %c1 iter_args(%a = %x) -> i32 {
    %twice = arith.addi %a, %a : i32
    scf.yield %twice : i32
  }
  %s = scf.for %i = %c0 to %n step %c2 iter_args(%a = %x) -> i32 {
    %twice = arith.addi %a, %a : i32
    scf.yield %twice : i32
  }
  return %r, %s : i32, i32
}
