// Unrolling up to the trip count of a loop that never runs divides by zero.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Upstream: https://github.com/llvm/llvm-project/issues/220458
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-loop-unroll{unroll-up-to-factor=true}))
// phifuzz: finds = crash
// phifuzz: releases = 16, 19, 22
// phifuzz: id = 16272ae2
// phifuzz: antidote = crash in affine-loop-unroll saying /loopUnrollByFactor/: rewrite /unroll-up-to-factor=true/ to /unroll-up-to-factor=false/ if affine.for
func.func @main(%x: i32, %out: memref<4xi32>) {
  affine.for %i = 0 to -1 step 2 {
    affine.store %x, %out[%i] : memref<4xi32>
  }
  return
}
