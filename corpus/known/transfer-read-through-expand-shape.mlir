// A vector.transfer_read of an expanded memref is folded into one of the flat memref, although it
// may pass the end of a row. It then reads the next row in place of its padding.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives 3, where the definitions give 9.
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(fold-memref-alias-ops)
// phifuzz: arg0 = [1, 2, 3, 4]
// phifuzz: result0 = 9
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = 52a0326e
// phifuzz: antidote = wrong-result in * by LoadOpOfExpandShapeOpFolder<vector??Transfer*: veto vector.transfer_read /in_bounds = \[[^]]*false/
func.func @main(%flat: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %padding = arith.constant 9 : i32
  %rows = memref.expand_shape %flat [[0, 1]] output_shape [2, 2] : memref<4xi32> into memref<2x2xi32>
  %row = vector.transfer_read %rows[%c0, %c0], %padding : memref<2x2xi32>, vector<4xi32>
  %r = vector.extract %row[2] : i32 from vector<4xi32>
  return %r : i32
}
