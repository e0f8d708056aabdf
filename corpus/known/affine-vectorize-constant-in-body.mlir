// The vectorizer dies on a loop with a constant subscript that is defined in its body.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Upstream: https://github.com/llvm/llvm-project/pull/184614
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(func.func(affine-loop-unroll{unroll-up-to-factor=true},affine-simplify-structures,affine-super-vectorize{virtual-vector-size=4}))
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in affine-super-vectorize: remove affine.load|affine.store from(arith.constant /index/ parent(affine.for))
// phifuzz: antidote = crash in affine-super-vectorize showing bad-memory: remove affine.apply parent(affine.for) from(arith.constant)
module {
  func.func @main(%arg0: i32) {
    %alloc = memref.alloc() : memref<2x2xi32>
    affine.for %arg1 = 0 to 2 {
      affine.for %arg2 = 0 to 2 {
        affine.store %arg0, %alloc[%arg1, %arg2] : memref<2x2xi32>
      }
    }
    return
  }
}
