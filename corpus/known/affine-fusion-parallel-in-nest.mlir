// Fusion dies on a nest that holds an affine.parallel, as it collects its bounds or tests whether a slice is maximal.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: live in 24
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

// -----

// phifuzz: pipeline = builtin.module(func.func(affine-loop-fusion))
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in affine-loop-fusion saying /isSliceMaximalFastCheck/: remove affine.parallel
// phifuzz: antidote = invalid-ir in affine-loop-fusion saying /does not dominate/: remove affine.parallel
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
