// The range of an affine.apply with a modulo is too narrow when the dividend's range passes a
// multiple of the modulus.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's output stores 3, where the definitions give 1.
// Upstream: https://github.com/llvm/llvm-project/pull/188842
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(scf-for-loop-peeling,int-range-optimizations)
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = 1
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by affine.apply??inferResultRanges: remove affine.apply / mod /
module {
  func.func @main(%arg0: memref<1xi32>, %arg1: i32) {
    %c0 = arith.constant 0 : index
    %c4 = arith.constant 4 : index
    %c3_i32 = arith.constant 3 : i32
    %0 = arith.andi %arg1, %c3_i32 : i32
    %1 = arith.index_cast %0 : i32 to index
    scf.for %arg2 = %1 to %c4 step %c4 {
      %2 = arith.index_cast %arg2 : index to i32
      memref.store %2, %arg0[%c0] : memref<1xi32>
    }
    return
  }
}
