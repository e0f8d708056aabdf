// An unpack of dynamic shape becomes a `collapse_shape`, although it may cut padding off.
// Area: other
// Origin: campaign
// Confirmed: The output collapses 1x2 to two elements, where the destination has one.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-linalg-transform-patterns{test-simplify-pack-unpack-patterns}))
// phifuzz: entry = @main
// phifuzz: shape0 = [1]
// phifuzz: shape1 = [1, 2]
// phifuzz: arg0 = [0]
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by *SimplifyUnPackToCollapseShape: veto linalg.unpack /\?/
module {
  func.func @main(%arg0: tensor<?xi32>, %arg1: tensor<?x2xi32>) -> tensor<?xi32> {
    %unpack = linalg.unpack %arg1 outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [2] into %arg0 : tensor<?x2xi32> -> tensor<?xi32>
    return %unpack : tensor<?xi32>
  }
}
