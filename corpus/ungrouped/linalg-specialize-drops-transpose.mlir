// The bug of ../known/linalg-specialize-drops-transpose.mlir, under another id.
// phifuzz: pipeline = builtin.module(linalg-generalize-named-ops,linalg-specialize-generic-ops)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
#left = affine_map<(i, j, k) -> (i, k)>
#transposed = affine_map<(i, j, k) -> (j, k)>
#result = affine_map<(i, j, k) -> (i, j)>
func.func @main(%a: memref<4x2xi32>, %c: memref<4x4xi32>) {
  linalg.matmul indexing_maps = [#left, #transposed, #result]
      ins(%a, %a : memref<4x2xi32>, memref<4x2xi32>) outs(%c : memref<4x4xi32>)
  return
}
