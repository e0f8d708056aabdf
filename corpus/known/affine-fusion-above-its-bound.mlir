// A nest is fused at a place above the op that computes one of its bounds.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-loop-fusion{maximal=true}))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in affine-loop-fusion saying /dominate/: remove affine.for from(* after(affine.for) /-> \(index\)/)
#map = affine_map<()[s0] -> (2, (s0 - 2) * -3 + 18)>
module {
  func.func @main(%arg0: i32, %arg1: memref<2x4xf32>, %arg2: memref<4xf32>) {
    %c0 = arith.constant 0 : index
    affine.for %arg3 = 0 to 4 {
      %2 = affine.load %arg2[%c0] : memref<4xf32>
      affine.store %2, %arg1[%c0, %arg3] : memref<2x4xf32>
    }
    %0 = affine.load %arg1[%c0, (%c0 * -3 + 2) ceildiv 2] : memref<2x4xf32>
    %1 = arith.index_cast %arg0 : i32 to index
    affine.for %arg3 = 0 to min #map()[%1] {
      %2 = affine.load %arg2[%arg3] : memref<4xf32>
    }
    return
  }
}
