// A contraction is given to LLVM's matrix intrinsics in row-major order, and those take columns.
// Area: other
// Origin: campaign
// Confirmed: After opt -passes=lower-matrix-intrinsics, lli gives 1 for row 1 of [[0, 1], [0, 0]]
// times [1, 0], which is 0.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(convert-vector-to-llvm{vector-contract-lowering=llvmintr})
// phifuzz: entry = @main
// phifuzz: arg0 = [0, 1]
// phifuzz: arg1 = [0]
// phifuzz: arg2 = [1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = 04c95ef1
// phifuzz: antidote = wrong-result in convert-vector-to-llvm with /vector-contract-lowering=llvmintr/: rewrite /vector-contract-lowering=llvmintr/ to /vector-contract-lowering=dot/ if vector.contract
// phifuzz: antidote = wrong-result in convert-vector-to-llvm with /vector-transpose-lowering=llvmintr/: rewrite /vector-transpose-lowering=llvmintr/ to /vector-transpose-lowering=eltwise/ if vector.*
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d1, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module {
  func.func @main(%arg0: vector<2x2xf32>, %arg1: vector<2x1xf32>, %arg2: vector<1x2xf32>) -> vector<2x1xf32> {
    %0 = vector.contract {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %arg0, %arg2, %arg1 : vector<2x2xf32>, vector<1x2xf32> into vector<2x1xf32>
    return %0 : vector<2x1xf32>
  }
}
