// Fusion dies while it collects the bounds of a nest that holds an affine.parallel.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// phifuzz: pipeline = builtin.module(func.func(affine-loop-fusion))
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = 42b1fe46
// phifuzz: antidote = crash in affine-loop-fusion saying /addAffineForOpDomain/: remove affine.parallel
// phifuzz: antidote = crash in affine-loop-fusion showing bad-memory: remove affine.parallel
func.func @main(%m: memref<7xi32>) {
  affine.for %i = 0 to 4 {
    affine.parallel (%j) = (0) to (3) {
      %x = affine.load %m[2] : memref<7xi32>
    }
  }
  affine.for %i = 2 to 7 {
    %x = affine.load %m[%i] : memref<7xi32>
  }
  return
}
