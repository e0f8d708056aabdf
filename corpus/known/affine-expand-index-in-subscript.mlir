// affine.delinearize_index is expanded to arith ops even where its results are subscripts of an
// affine access, which cannot take those.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(convert-linalg-to-affine-loops,func.func(affine-fold-memref-alias-ops,affine-expand-index-ops))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = 62b75f2b
// phifuzz: antidote = invalid-ir in affine-expand-index-ops by LowerDelinearizeIndexOps saying /used as a/: veto affine.delinearize_index feeds(affine.*)
module {
  func.func @main(%arg0: memref<3x3x4xf32>, %arg1: memref<f32>) {
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1], [2]] : memref<3x3x4xf32> into memref<9x4xf32>
    linalg.reduce ins(%collapse_shape : memref<9x4xf32>) outs(%arg1 : memref<f32>) dimensions = [0, 1] 
      (%in: f32, %init: f32) {
        linalg.yield %in : f32
      }
    return
  }
}
