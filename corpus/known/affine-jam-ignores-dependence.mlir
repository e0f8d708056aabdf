// Unroll-and-jam looks at no dependence through memory.
// Area: other
// Origin: campaign
// Confirmed: The output interleaves rows that read what earlier rows wrote.
// Upstream: https://github.com/llvm/llvm-project/pull/196554
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-loop-unroll-jam))
// phifuzz: entry = @main
// phifuzz: arg0 = [0, 0, 1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in affine-loop-unroll-jam: remove affine.store in(affine.for not results) shares(affine.load)
module {
  func.func @main(%arg0: memref<6x6xi32>) {
    affine.for %arg1 = 0 to 6 {
      affine.for %arg2 = 0 to 6 {
        %0 = affine.load %arg0[(%arg1 + 3) mod 2, (%arg2 * 2) mod 6] : memref<6x6xi32>
        affine.store %0, %arg0[%arg1, %arg2] : memref<6x6xi32>
      }
    }
    return
  }
}
