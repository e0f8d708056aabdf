// (i mod 6) floordiv 3 is replaced by a constant for a loop from -1 to 1, as if the remainder did
// not wrap around at zero.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner stores to column 1 where the definitions give column 0.
// Later: live in 24
// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: entry = @main
// phifuzz: arg0 = 0
// phifuzz: arg1 = [0, 0, 1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 19, 22
// phifuzz: id = e91ba17b
// phifuzz: antidote = wrong-result in * by SimplifyAffineOp*|fold on affine.*: remove affine.* /mod [0-9]+.*(div|mod) [0-9]/
module {
  func.func @main(%arg0: i32, %arg1: memref<3x2xi32>) {
    affine.for %arg2 = -1 to 2 {
      affine.store %arg0, %arg1[%arg2 + 1, (%arg2 mod 6) floordiv 3] : memref<3x2xi32>
    }
    return
  }
}
