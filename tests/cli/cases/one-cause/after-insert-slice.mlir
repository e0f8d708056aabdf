// phifuzz: pipeline = builtin.module(linalg-fold-unit-extent-dims{use-rank-reducing-slices=true},canonicalize{top-down=false})
// phifuzz: entry = @main
#map = affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2, d3, d4, d5)>
#map1 = affine_map<(d0, d1, d2, d3, d4, d5) -> (d0, d1, d2, d3, d4, d5, 0)>
module {
  func.func @main(%arg0: memref<1x2x2x1x1x2xf32>) {
    %cst = arith.constant dense<1.000000e+00> : tensor<1x2x2x1x1x2xf32>
    %cst_0 = arith.constant dense<1.000000e+00> : tensor<1x2x2x1x1x2x1xf32>
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %0 = tensor.empty(%c1, %c2, %c2, %c1) : tensor<?x?x?x1x?x2xf32>
    %1 = linalg.generic {indexing_maps = [#map, #map1, #map], iterator_types = ["parallel", "parallel", "parallel", "parallel", "parallel", "parallel"]} ins(%cst, %cst_0 : tensor<1x2x2x1x1x2xf32>, tensor<1x2x2x1x1x2x1xf32>) outs(%0 : tensor<?x?x?x1x?x2xf32>) {
    ^bb0(%in: f32, %in_1: f32, %out: f32):
      linalg.yield %in : f32
    } -> tensor<?x?x?x1x?x2xf32>
    bufferization.materialize_in_destination %1 in writable %arg0 : (tensor<?x?x?x1x?x2xf32>, memref<1x2x2x1x1x2xf32>) -> ()
    return
  }
}

// -----
// phifuzz: pipeline = builtin.module(linalg-generalize-named-ops,linalg-fold-unit-extent-dims{use-rank-reducing-slices=true},inline)
// phifuzz: entry = @main
// phifuzz: arg0 = 0
// phifuzz: arg1 = [0]
module {
  func.func @main(%arg0: i32, %arg1: memref<1x1x1x2x1xi32>) {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %0 = tensor.empty(%c1, %c1, %c2) : tensor<1x?x?x?x1xi32>
    %1 = linalg.fill ins(%arg0 : i32) outs(%0 : tensor<1x?x?x?x1xi32>) -> tensor<1x?x?x?x1xi32>
    bufferization.materialize_in_destination %1 in restrict writable %arg1 : (tensor<1x?x?x?x1xi32>, memref<1x1x1x2x1xi32>) -> ()
    return
  }
}
