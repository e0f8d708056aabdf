// The region that is copied may reach past the buffer, as it does for some tiled or unrolled loops.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's output copies four rows of a buffer of three.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-loop-tile{tile-size=2 separate=true},affine-data-copy-generate))
// phifuzz: entry = @main
// phifuzz: arg0 = 0
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in affine-data-copy-generate showing undefined-behaviour: remove affine.load|affine.store not shares(memref.dealloc)
module {
  func.func @main(%arg0: i32, %arg1: memref<3x3x4xi32>) {
    %c0 = arith.constant 0 : index
    affine.for %arg2 = 0 to 3 {
      affine.store %arg0, %arg1[%arg2, %c0, %c0] : memref<3x3x4xi32>
    }
    return
  }
}
