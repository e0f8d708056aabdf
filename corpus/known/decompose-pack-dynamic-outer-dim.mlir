// Decomposing a pack assumes that its outer dimensions without a tile are static.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step2})
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 1, 1]
// phifuzz: shape1 = [1, 1, 1, 1]
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash|invalid-ir in * by *DecomposeOuterUnitDimsPackOpPattern: veto linalg.pack
// phifuzz: antidote = invalid-ir in test-linalg-transform-patterns with /decompose-linalg-pack/ by none: remove linalg.pack /outer_dims_perm/
module {
  func.func @main(%arg0: tensor<1x?x?xi32>, %arg1: tensor<1x?x?x1xi32>) -> tensor<1x?x?x1xi32> {
    %pack = linalg.pack %arg0 inner_dims_pos = [0] inner_tiles = [1] into %arg1 : tensor<1x?x?xi32> -> tensor<1x?x?x1xi32>
    return %pack : tensor<1x?x?x1xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step2(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.linalg.decompose_pack_unpack
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
