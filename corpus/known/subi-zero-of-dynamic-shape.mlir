// (a - b) - a becomes 0 - b with a constant of the type of a, also where that tensor has a dynamic
// shape, which no constant can have.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt cannot read its own output.
// Upstream: https://github.com/llvm/llvm-project/pull/212072
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: shape0 = [2]
// phifuzz: shape1 = [2]
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = 19bdd004
// phifuzz: antidote = invalid-ir|crash in * by SubISubILHSRHSLHS: veto arith.subi /\?/
func.func @main(%a: tensor<?xi32>, %b: tensor<?xi32>) -> tensor<?xi32> {
  %difference = arith.subi %a, %b : tensor<?xi32>
  %r = arith.subi %difference, %a : tensor<?xi32>
  return %r : tensor<?xi32>
}
