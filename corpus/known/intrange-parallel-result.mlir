// Range analysis never gives the result of an scf.parallel a range. A later loop that adds it up is
// taken to keep its initial value.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives 1, where the definitions give 7.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(int-range-optimizations)
// phifuzz: arg0 = 3
// phifuzz: result0 = 7
// phifuzz: finds = wrong-result
// phifuzz: releases = 19, 22
// phifuzz: id = 95cd1466
// phifuzz: antidote = wrong-result in *int-range*|arith-unsigned-when-equivalent: remove scf.parallel results
func.func @main(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %sum = scf.parallel (%i) = (%c0) to (%c1) step (%c1) init (%zero) -> i32 {
    scf.reduce(%x : i32) {
    ^bb0(%a: i32, %b: i32):
      %both = arith.addi %a, %b : i32
      scf.reduce.return %both : i32
    }
  }
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%a = %one) -> i32 {
    %next = arith.addi %a, %sum : i32
    scf.yield %next : i32
  }
  return %r : i32
}
