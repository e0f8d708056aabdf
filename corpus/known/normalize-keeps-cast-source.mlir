// Normalizing the result of a `memref.cast` to a strided layout leaves its source as it was.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(normalize-memrefs)
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in normalize-memrefs saying /cast incompatible/: remove memref.cast
module {
  func.func @main(%arg0: memref<5x5xi32>) {
    %cast = memref.cast %arg0 : memref<5x5xi32> to memref<5x5xi32, strided<[5, 1]>>
    return
  }
}
