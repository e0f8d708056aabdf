// The emulation of a narrow `vector.store` casts a vector that fills no whole word to words.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-emulate-narrow-int))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in *narrow* by ConvertVector*Store: remove vector.store|vector.maskedstore
module {
  func.func @main(%arg0: vector<1xi4>) {
    %alloc = memref.alloc() : memref<1xi4>
    %c0 = arith.constant 0 : index
    vector.store %arg0, %alloc[%c0] : memref<1xi4>, vector<1xi4>
    return
  }
}
