// The emulation of a narrow subview makes a result type that its sizes and offset do not give.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-memref-flatten-and-vector-narrow-type-emulation))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in *narrow* by ConvertMemRefSubview: remove memref.subview
module {
  func.func @main() {
    %alloc = memref.alloc() : memref<1xi4>
    %subview = memref.subview %alloc[0] [1] [1] : memref<1xi4> to memref<1xi4, strided<[1]>>
    return
  }
}
