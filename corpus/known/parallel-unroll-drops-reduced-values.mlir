// Unrolling an `scf.parallel` reduces only the last copy's value.
// Area: other
// Origin: campaign
// Confirmed: The output loads three times and reduces one.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(lower-affine,func.func(test-parallel-loop-unrolling{unroll-factors=3}))
// phifuzz: entry = @main
// phifuzz: arg0 = [1]
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in test-parallel-loop-unrolling: remove scf.parallel results
module {
  func.func @main(%arg0: memref<1x1xi32>, %arg1: memref<1x1xi32>) {
    %c0 = arith.constant 0 : index
    %0 = affine.parallel (%arg2) = (1) to (6) step (2) reduce ("addi") -> (i32) {
      %1 = memref.load %arg0[%c0, %c0] : memref<1x1xi32>
      affine.yield %1 : i32
    }
    memref.store %0, %arg1[%c0, %c0] : memref<1x1xi32>
    return
  }
}
