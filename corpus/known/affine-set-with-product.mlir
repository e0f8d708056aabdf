// A set whose constraint multiplies or divides by a symbol is simplified to one that always holds.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives 1, where the definitions give 2.
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(func.func(affine-simplify-structures))
// phifuzz: arg0 = 0
// phifuzz: result0 = 2
// phifuzz: finds = wrong-result
// phifuzz: releases = 16, 19, 22
// phifuzz: id = a8d617b7
// phifuzz: antidote = wrong-result in affine-simplify-structures: remove affine.if /(\*|div|mod) s[0-9]/
func.func @main(%n: index) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %r = affine.if affine_set<()[a, b] : (a * b - 11 >= 0)>()[%n, %n] -> i32 {
    affine.yield %one : i32
  } else {
    affine.yield %two : i32
  }
  return %r : i32
}
