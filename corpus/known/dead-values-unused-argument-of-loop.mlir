// remove-dead-values dies on a private function whose argument only starts a dead value of a loop.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(remove-dead-values)
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash|invalid-ir in remove-dead-values: remove scf.for|scf.while|scf.if /-> \(.*,/ in(func.func /private/)
func.func private @f0(%x: i32, %n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %0:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x, %b = %one) -> (i32, i32) {
    scf.yield %a, %b : i32, i32
  }
  return %0#1 : i32
}
func.func @main(%x: i32, %n: index) -> i32 {
  %0 = func.call @f0(%x, %n) : (i32, index) -> i32
  return %0 : i32
}
