// The fused consumer overwrites elements that later iterations of the producer have yet to read.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives [1, 3, 3, 4], where the definitions give [1, 3, 2, 4].
// Upstream: https://github.com/llvm/llvm-project/issues/212032
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-loop-fusion))
// phifuzz: arg0 = [1, 2, 3, 4]
// phifuzz: arg1 = [0]
// phifuzz: expect0 = [1, 3, 2, 4]
// phifuzz: finds = wrong-result
// phifuzz: releases = 16, 19, 22
// phifuzz: antidote = wrong-result in affine-loop-fusion: remove affine.store in(affine.for parent(func.func) after(affine.for)) shares(affine.load in(affine.for parent(func.func) before(affine.for)))
func.func @main(%m: memref<2x2xi32>, %copy: memref<2x2xi32>) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 2 {
      %x = affine.load %m[%i, %j] : memref<2x2xi32>
      affine.store %x, %copy[%i, %j] : memref<2x2xi32>
    }
  }
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 2 {
      %x = affine.load %copy[%j, %i] : memref<2x2xi32>
      affine.store %x, %m[%i, %j] : memref<2x2xi32>
    }
  }
  return
}
