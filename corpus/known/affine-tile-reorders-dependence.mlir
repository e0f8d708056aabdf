// The check that tiling is legal lets through a dependence whose distance in an inner loop may be
// negative.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives 1 in the last two elements, where the definitions give 4.
// Upstream: https://github.com/llvm/llvm-project/pull/196972
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-loop-tile{tile-size=2}))
// phifuzz: arg0 = [1, 2, 3, 4]
// phifuzz: expect0 = [4, 4, 4, 4, 4, 4, 4, 4]
// phifuzz: finds = wrong-result
// phifuzz: releases = 16, 19, 22
// phifuzz: id = 1434707d
// phifuzz: antidote = wrong-result in affine-loop-tile: remove affine.store parent(affine.for parent(affine.for)) shares(affine.load|affine.store)
func.func @main(%m: memref<2x4xi32>) {
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 4 {
      %x = affine.load %m[0, 3 - %i * 3] : memref<2x4xi32>
      affine.store %x, %m[%i, 3 - %j] : memref<2x4xi32>
    }
  }
  return
}
