// A generic product with a transposed operand is specialized to a plain linalg.matmul.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives [1, 2, 3, 4], where the definitions give [1, 3, 2, 4].
// Upstream: https://github.com/llvm/llvm-project/pull/181387
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(linalg-generalize-named-ops,linalg-specialize-generic-ops)
// phifuzz: arg0 = [1, 0, 0, 1]
// phifuzz: arg1 = [1, 2, 3, 4]
// phifuzz: arg2 = [0]
// phifuzz: expect2 = [1, 3, 2, 4]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = 24ad9d8e
// phifuzz: antidote = wrong-result|invalid-ir in * by *LinalgSpecializationPattern: veto linalg.generic /reduction/ not /\(d0, d2\)>, [^>]*> \(d2, d1\)>, [^>]*> \(d0, d1\)>/
// phifuzz: antidote = wrong-result|invalid-ir in transform-interpreter by transform.structured.specialize: remove linalg.generic /reduction/ /\(d1, d2\)>, [^>]*> \(d0, d1\)>|\(d0, d2, d3\)>, [^>]*> \(d0, d1, d2\)>|\(d2, d0\)>|\(d0, d3, d1\)>/
#left = affine_map<(i, j, k) -> (i, k)>
#transposed = affine_map<(i, j, k) -> (j, k)>
#result = affine_map<(i, j, k) -> (i, j)>
func.func @main(%a: memref<2x2xi32>, %b: memref<2x2xi32>, %c: memref<2x2xi32>) {
  linalg.matmul indexing_maps = [#left, #transposed, #result]
      ins(%a, %b : memref<2x2xi32>, memref<2x2xi32>) outs(%c : memref<2x2xi32>)
  return
}

// -----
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
