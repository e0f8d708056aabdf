// An unsigned minimum becomes a reduction of affine.parallel, whose verifier refuses that for a
// signless integer.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Upstream: https://github.com/llvm/llvm-project/pull/189480
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(affine-parallelize{parallel-reductions=true}))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 19, 22
// phifuzz: id = 69758bbf
// phifuzz: antidote = invalid-ir in affine-parallelize saying /cannot match reduction/: remove arith.m???i carried(affine.for)
func.func @main(%x: i32, %y: i32) {
  %least = affine.for %i = 0 to 2 iter_args(%a = %x) -> i32 {
    %next = arith.minui %a, %y : i32
    affine.yield %next : i32
  }
  return
}
