// A vector load or store is folded through `expand_shape` by its first index alone, although the
// vector spans the dimensions that were split.
// Area: other
// Origin: campaign
// Confirmed: The output stores a column where the source stores a row of another shape.
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(fold-memref-alias-ops)
// phifuzz: entry = @main
// phifuzz: arg0 = [0, 1]
// phifuzz: arg1 = 0
// phifuzz: arg2 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result|invalid-ir in * by LoadOpOfExpandShapeOpFolder<vector??Load*|LoadOpOfExpandShapeOpFolder<vector??Masked*|StoreOpOfExpandShapeOpFolder<vector*: veto vector.*
// phifuzz: antidote = invalid-ir in * by Masked*Folder saying /lower rank/: remove vector.maskedload|vector.maskedstore
module {
  func.func @main(%arg0: memref<2x2xi32>, %arg1: index, %arg2: vector<2x1xi32>) {
    %expand_shape = memref.expand_shape %arg0 [[0], [1, 2]] output_shape [2, 2, 1] : memref<2x2xi32> into memref<2x2x1xi32>
    vector.store %arg2, %expand_shape[%arg1, %arg1, %arg1] : memref<2x2x1xi32>, vector<2x1xi32>
    return
  }
}
