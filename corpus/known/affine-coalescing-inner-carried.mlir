// Coalescing replaces an inner loop's carried value by its initial value.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives [5, 5, 5, 5], where the definitions give [5, 7, 5, 7].
// Upstream: https://github.com/llvm/llvm-project/pull/216494
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-loop-coalescing))
// phifuzz: arg0 = 5
// phifuzz: arg1 = 7
// phifuzz: arg2 = [0]
// phifuzz: expect2 = [5, 7, 5, 7]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = 7005c8e1
// phifuzz: antidote = wrong-result in affine-loop-coalescing: remove affine.for results parent(affine.for)
func.func @main(%first: i32, %later: i32, %out: memref<2x2xi32>) {
  affine.for %i = 0 to 2 {
    %last = affine.for %j = 0 to 2 iter_args(%x = %first) -> i32 {
      affine.store %x, %out[%i, %j] : memref<2x2xi32>
      affine.yield %later : i32
    }
  }
  return
}
