// Coalescing erases the inner loop without replacing its results. Carrying the inner loop's values
// properly, which affine-coalescing-inner-carried lacks, is a step of its own.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier reads the erased value, and rejects the output or dies.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-loop-coalescing))
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = 5b5f3525
// phifuzz: antidote = crash|invalid-ir in affine-loop-coalescing: remove affine.for results parent(affine.for)
func.func @main(%x: i32) {
  %outer = affine.for %i = 0 to 1 iter_args(%a = %x) -> i32 {
    %inner = affine.for %j = 0 to 2 iter_args(%b = %x) -> i32 {
      affine.yield %b : i32
    }
    affine.yield %inner : i32
  }
  return
}
