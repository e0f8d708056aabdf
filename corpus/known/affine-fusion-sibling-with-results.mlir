// Sibling fusion mishandles a loop with carried values: it erases one whose result is still used,
// or dies.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier meets an erased value in the first section. It dies on the second.
// Upstream: https://github.com/llvm/llvm-project/issues/216464
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-loop-fusion{maximal=true}))
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = d2cf6cda
// phifuzz: antidote = crash|invalid-ir in affine-loop-fusion: remove affine.for results
func.func @main(%x: i32, %m: memref<3xi32>) -> i32 {
  %r = affine.for %i = 0 to 3 iter_args(%a = %x) -> i32 {
    %y = affine.load %m[%i] : memref<3xi32>
    affine.yield %a : i32
  }
  affine.for %i = 0 to 3 {
    %y = affine.load %m[2 - %i] : memref<3xi32>
  }
  return %r : i32
}

// -----
// phifuzz: pipeline = builtin.module(func.func(affine-loop-fusion))
// phifuzz: finds = crash
// phifuzz: releases = 22
func.func @main(%x: i32, %m: memref<1xi32>) {
  %sum = affine.for %i = 0 to 1 iter_args(%s = %x) -> i32 {
    %y = affine.load %m[%i] : memref<1xi32>
    %next = arith.addi %s, %y : i32
    affine.yield %next : i32
  }
  affine.for %i = 0 to 1 {
    %y = affine.load %m[0] : memref<1xi32>
  }
  return
}
