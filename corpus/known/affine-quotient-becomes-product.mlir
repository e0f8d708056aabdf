// While a semi-affine sum is simplified, its term `i floordiv n` becomes a second `i * n`.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives [0, 7, 14], where the definitions give [0, 5, 11].
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-expand-index-ops-as-affine))
// phifuzz: arg0 = 2
// phifuzz: arg1 = [0]
// phifuzz: expect1 = [0, 5, 11]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = c67cb417
// phifuzz: antidote = wrong-result in * on affine.*: remove affine.* /div s[0-9]/
func.func @main(%n: index, %out: memref<3xi32>) {
  %c1 = arith.constant 1 : index
  affine.for %i = 0 to 3 {
    %j = affine.apply affine_map<(i)[n] -> (i * n + i floordiv n)>(%i)[%n]
    %k = affine.linearize_index [%i, %j, %i] by (2, %c1) : index
    %x = arith.index_cast %k : index to i32
    affine.store %x, %out[%i] : memref<3xi32>
  }
  return
}
