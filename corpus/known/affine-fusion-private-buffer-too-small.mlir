// The fused nest gets a private buffer of what the producer's slice writes, although the consumer
// also reads other elements.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's output loads four elements from a buffer of one.
// Upstream: https://github.com/llvm/llvm-project/issues/212039
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-loop-fusion))
// phifuzz: entry = @main
// phifuzz: arg0 = 0
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in affine-loop-fusion showing undefined-behaviour|undefined-value: remove affine.load in(affine.for parent(func.func) after(affine.for)) shares(affine.store in(affine.for parent(func.func) before(affine.for)))
module {
  func.func @main(%arg0: i32, %arg1: memref<4x4xi32>) {
    %c0 = arith.constant 0 : index
    affine.for %arg2 = -3 to 1 {
      affine.store %arg0, %arg1[%arg2 + 3, %c0] : memref<4x4xi32>
    }
    affine.for %arg2 = 0 to 4 {
      %0 = affine.load %arg1[%c0, %arg2] : memref<4x4xi32>
    }
    return
  }
}
