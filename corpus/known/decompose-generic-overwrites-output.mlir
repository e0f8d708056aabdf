// Decomposing a generic op gives the first part the old outputs and has it yield zeros or other
// values to them, although the second part reads them.
// Area: other
// Origin: campaign
// Confirmed: In the output the first op yields 0.0 to the tensor that the second reads.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-linalg-decompose-ops))
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 1, 1]
// phifuzz: shape1 = [1, 1, 1]
// phifuzz: arg0 = [1]
// phifuzz: arg1 = [0]
// phifuzz: arg2 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result|invalid-ir in test-linalg-decompose-ops by DecomposeLinalgOp: veto linalg.generic
#map = affine_map<(d0, d1, d2) -> (d1, d2, d0)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d2, d1 mod 2)>
#map2 = affine_map<(d0, d1, d2) -> ()>
#map3 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
module {
  func.func @main(%arg0: tensor<?x?x?xf32>, %arg1: tensor<?x?x?xf32>, %arg2: tensor<f32>) -> tensor<?x?x?xf32> {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%arg0, %arg1, %arg2 : tensor<?x?x?xf32>, tensor<?x?x?xf32>, tensor<f32>) outs(%arg0 : tensor<?x?x?xf32>) {
    ^bb0(%in: f32, %in_0: f32, %in_1: f32, %out: f32):
      %1 = arith.mulf %in, %in_0 : f32
      %2 = arith.maxnumf %1, %out : f32
      linalg.yield %2 : f32
    } -> tensor<?x?x?xf32>
    return %0 : tensor<?x?x?xf32>
  }
}
