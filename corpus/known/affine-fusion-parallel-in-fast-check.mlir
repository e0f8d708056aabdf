// The quick test whether a slice is maximal dies on a nest that holds an affine.parallel. It is
// another function than the one of affine-fusion-parallel-in-nest.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// phifuzz: pipeline = builtin.module(func.func(affine-loop-fusion))
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = 9d901ba2
// phifuzz: antidote = crash in affine-loop-fusion saying /isSliceMaximalFastCheck/: remove affine.parallel
module {
  func.func @main(%arg0: memref<3x3xi32>) {
    %c0 = arith.constant 0 : index
    affine.for %arg1 = 0 to 3 {
      affine.parallel (%arg2) = (0) to (3) {
        %0 = affine.load %arg0[%arg1, %arg2] : memref<3x3xi32>
      }
    }
    affine.for %arg1 = 0 to 3 {
      %0 = affine.load %arg0[%c0, %arg1] : memref<3x3xi32>
    }
    return
  }
}
