// Flattening a memref asks its elements for their width, which `index` and complex numbers lack.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Upstream: https://github.com/llvm/llvm-project/issues/204717
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(flatten-memref)
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in flatten-memref|test-memref-flatten-and-vector-narrow-type-emulation: remove * /memref<[^>]*(index|complex)/ not is(func.func)
// phifuzz: antidote = crash in flatten-memref saying /getWidth/: remove * /memref<[^>]*vector/ not is(func.func)
module {
  memref.global @v6 : memref<1x1x1xindex>
  func.func @main(%arg0: index) {
    %0 = memref.get_global @v6 : memref<1x1x1xindex>
    memref.store %arg0, %0[%arg0, %arg0, %arg0] : memref<1x1x1xindex>
    return
  }
}
