// An affine.if is hoisted out of a loop whose results are used, and those stay inside its branch.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-affine-loop-unswitch))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash in test-affine-loop-unswitch: remove affine.if in(affine.for|affine.parallel results)
#set = affine_set<(d0) : (d0 ceildiv 2 - 1 >= 0)>
module {
  func.func @main(%arg0: i32, %arg1: memref<1xi32>, %arg2: memref<1x1xi32>) {
    %c0 = arith.constant 0 : index
    %0 = affine.for %arg3 = 2 to 4 iter_args(%arg4 = %arg0) -> (i32) {
      affine.if #set(%c0) {
      } else {
        affine.store %arg0, %arg2[%c0, %c0] : memref<1x1xi32>
      }
      %1 = memref.load %arg1[%c0] : memref<1xi32>
      affine.yield %1 : i32
    }
    affine.store %0, %arg2[%c0, %c0] : memref<1x1xi32>
    return
  }
}
