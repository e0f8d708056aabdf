// Rewriting a slice of a collapsed tensor into a loop takes constant sizes for static ones in some
// ops and not in others.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-tensor-transform-patterns{test-rewrite-extract-slice-from-collapse-shape}))
// phifuzz: entry = @main
// phifuzz: shape0 = [5, 3, 2, 1]
// phifuzz: finds = invalid-ir
// phifuzz: id = ac36a7e5
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by RewriteExtractSliceFromCollapseShape* saying /size mismatch/: remove tensor.extract_slice /-> .*\?/
module {
  func.func @main(%arg0: tensor<5x3x2x?xi1>) -> tensor<?x?xi1> {
    %collapsed = tensor.collapse_shape %arg0 [[0, 1, 2], [3]] : tensor<5x3x2x?xi1> into tensor<30x?xi1>
    %c0 = arith.constant 0 : index
    %c30 = arith.constant 30 : index
    %extracted_slice = tensor.extract_slice %collapsed[%c0, 1] [%c30, %c30] [1, 1] : tensor<30x?xi1> to tensor<?x?xi1>
    return %extracted_slice : tensor<?x?xi1>
  }
}
