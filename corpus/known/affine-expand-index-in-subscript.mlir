// affine.delinearize_index and affine.linearize_index are expanded to arith ops even where their results are subscripts of an affine access, which cannot take those.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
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

// -----

// phifuzz: pipeline = builtin.module(convert-linalg-to-affine-loops,func.func(affine-fold-memref-alias-ops,affine-expand-index-ops))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in affine-expand-index-ops by LowerLinearizeIndexOps saying /used as a/: veto affine.linearize_index feeds(affine.*)
module {
  func.func @main(%arg0: memref<1xi32>, %arg1: memref<1x1xi32>) {
    %expand_shape = memref.expand_shape %arg0 [[0, 1]] output_shape [1, 1] : memref<1xi32> into memref<1x1xi32>
    linalg.transpose ins(%expand_shape : memref<1x1xi32>) outs(%arg1 : memref<1x1xi32>) permutation = [0, 1] 
    return
  }
}
