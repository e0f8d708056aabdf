// A pack with a dynamic tile becomes an `expand_shape` with no output shape, which two dynamic
// extents need.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-linalg-transform-patterns{test-simplify-pack-unpack-patterns}))
// phifuzz: entry = @main
// phifuzz: arg0 = 0
// phifuzz: finds = invalid-ir
// phifuzz: id = a5bd41b7
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by *SimplifyPackToExpandShape: veto linalg.pack /\?x\?/
module {
  func.func @main(%arg0: index, %arg1: tensor<?x?xf32>, %arg2: tensor<?xf32>) -> tensor<?x?xf32> {
    %pack = linalg.pack %arg2 inner_dims_pos = [0] inner_tiles = [%arg0] into %arg1 : tensor<?xf32> -> tensor<?x?xf32>
    return %pack : tensor<?x?xf32>
  }
}
