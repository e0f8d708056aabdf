// Vectorizing two loops whose variables are added in one subscript gives a read that maps both to one
// dimension.
// Area: other
// Origin: campaign
// Confirmed: The verifier of `mlir-opt` refuses the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2,2}))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 19, 22
// phifuzz: id = 345cc68e
// phifuzz: antidote = invalid-ir in affine-super-vectorize saying /one dim used more than once/: remove affine.load|affine.store in(affine.for in(affine.for))
#map = affine_map<(d0, d1) -> (d0 + d1)>
module {
  func.func @main(%arg0: memref<8x8xi32>) {
    %c0 = arith.constant 0 : index
    affine.for %arg1 = 0 to %c0 {
      affine.for %arg2 = 0 to 1 {
        %0 = affine.apply #map(%arg1, %arg2)
        %1 = affine.load %arg0[%c0, %0] : memref<8x8xi32>
      }
    }
    return
  }
}
