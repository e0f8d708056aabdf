// The expansion of a `realloc` to a smaller static size makes a subview of the old size on the new
// buffer.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(expand-realloc)
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in expand-realloc saying /out-of-bounds/: remove memref.realloc
module {
  func.func @main(%arg0: memref<2xi32>) {
    %0 = memref.realloc %arg0 : memref<2xi32> to memref<1xi32>
    return
  }
}
