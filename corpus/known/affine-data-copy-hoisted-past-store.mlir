// With too little fast memory for a whole nest, the copy for an inner load is lifted out of loops
// that store to its buffer.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's output reads the element once before the loops, although they overwrite it.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-data-copy-generate{fast-mem-capacity=0}))
// phifuzz: entry = @main
// phifuzz: arg0 = 1
// phifuzz: arg1 = 0
// phifuzz: arg2 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in affine-data-copy-generate with /fast-mem-capacity/ showing wrong-number: remove affine.load in(affine.for) shares(affine.store)
module {
  func.func @main(%arg0: i32, %arg1: i32, %arg2: memref<5x4xi32>) {
    affine.for %arg3 = 1 to 5 {
      affine.for %arg4 = 0 to 4 {
        %0 = affine.for %arg5 = 0 to 4 iter_args(%arg6 = %arg1) -> (i32) {
          %1 = affine.load %arg2[2, 1] : memref<5x4xi32>
          %2 = arith.subi %1, %arg0 : i32
          affine.yield %2 : i32
        }
        affine.store %0, %arg2[%arg3, -%arg4 + 3] : memref<5x4xi32>
      }
    }
    return
  }
}
