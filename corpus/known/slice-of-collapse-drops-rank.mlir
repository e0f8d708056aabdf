// The rewrite of a slice of a collapsed tensor into loops forgets that the slice may drop
// dimensions.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-tensor-transform-patterns{test-rewrite-extract-slice-from-collapse-shape}))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash in * by RewriteExtractSliceFromCollapseShape*: veto tensor.extract_slice /static_sizes = array<i64:[^>]* 1[,>]/
module {
  func.func @main(%arg0: tensor<1x1xf32>) -> tensor<1xf32> {
    %collapsed = tensor.collapse_shape %arg0 [[0], [1]] : tensor<1x1xf32> into tensor<1x1xf32>
    %extracted_slice = tensor.extract_slice %collapsed[0, 0] [1, 1] [1, 1] : tensor<1x1xf32> to tensor<1xf32>
    return %extracted_slice : tensor<1xf32>
  }
}
