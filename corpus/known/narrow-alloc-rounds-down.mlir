// The size of a dynamic allocation of narrow elements is divided without rounding up.
// Area: other
// Origin: campaign
// Confirmed: The output allocates `%n floordiv 4` bytes for one element, and loads the first.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-emulate-narrow-int))
// phifuzz: entry = @main
// phifuzz: arg0 = 1
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in *narrow* showing undefined-behaviour: remove memref.alloc|memref.alloca /memref<[^>]*\?/
module {
  func.func @main(%arg0: index) {
    %alloc = memref.alloc(%arg0) : memref<?xi2>
    %c0 = arith.constant 0 : index
    %0 = memref.load %alloc[%c0] : memref<?xi2>
    return
  }
}
