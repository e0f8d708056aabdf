// The emulation of a masked load or store looks for the op that makes its mask, and dies on an
// argument.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Upstream: https://github.com/llvm/llvm-project/pull/207299
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-emulate-narrow-int))
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in *narrow* by ConvertVectorMasked*: remove vector.masked*
module {
  func.func @main(%arg0: vector<1xi32>, %arg1: vector<1xi1>) {
    %alloc = memref.alloc() : memref<1xi32>
    %c0 = arith.constant 0 : index
    vector.maskedstore %alloc[%c0], %arg1, %arg0 : memref<1xi32>, vector<1xi1>, vector<1xi32>
    return
  }
}
