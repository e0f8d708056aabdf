// affine.linearize_index is expanded to arith ops even where its result is a subscript of an affine
// access. It is another pattern than that of affine-expand-index-in-subscript.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// phifuzz: pipeline = builtin.module(convert-linalg-to-affine-loops,func.func(affine-fold-memref-alias-ops,affine-expand-index-ops))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = 7b019ab5
// phifuzz: antidote = invalid-ir in affine-expand-index-ops by LowerLinearizeIndexOps saying /used as a/: veto affine.linearize_index feeds(affine.*)
module {
  func.func @main(%arg0: memref<1xi32>, %arg1: memref<1x1xi32>) {
    %expand_shape = memref.expand_shape %arg0 [[0, 1]] output_shape [1, 1] : memref<1xi32> into memref<1x1xi32>
    linalg.transpose ins(%expand_shape : memref<1x1xi32>) outs(%arg1 : memref<1x1xi32>) permutation = [0, 1] 
    return
  }
}
