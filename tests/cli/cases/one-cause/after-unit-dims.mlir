// phifuzz: pipeline = builtin.module(linalg-fold-unit-extent-dims,canonicalize{top-down=false},one-shot-bufferize,linalg-generalize-named-ops)
// phifuzz: entry = @main
#map = affine_map<(d0, d1, d2) -> (d2, d0, d1)>
#map1 = affine_map<(d0, d1, d2) -> (d1, d2, d0)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1, d2, 1)>
#map3 = affine_map<(d0, d1, d2) -> (d0, d1, d2)>
#map4 = affine_map<(d0, d1, d2) -> (d2)>
module {
  func.func @main(%arg0: i32, %arg1: memref<1x1x1xi32>) {
    %cst = arith.constant dense<1> : tensor<1xi32>
    %cst_0 = arith.constant dense<1> : tensor<1x1x1x2xi32>
    %cst_1 = arith.constant dense<1> : tensor<1x1x1xi32>
    %c1 = arith.constant 1 : index
    %extracted_slice = tensor.extract_slice %cst_1[0, 0, 0] [1, %c1, 1] [1, 3, 1] : tensor<1x1x1xi32> to tensor<1x?x1xi32>
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%cst_1, %extracted_slice, %cst_0 : tensor<1x1x1xi32>, tensor<1x?x1xi32>, tensor<1x1x1x2xi32>) outs(%extracted_slice : tensor<1x?x1xi32>) {
    ^bb0(%in: i32, %in_2: i32, %in_3: i32, %out: i32):
      linalg.yield %in : i32
    } -> tensor<1x?x1xi32>
    %c0 = arith.constant 0 : index
    %inserted = tensor.insert %arg0 into %0[%c0, %c0, %c0] : tensor<1x?x1xi32>
    %1 = linalg.generic {indexing_maps = [#map, #map4, #map3], iterator_types = ["parallel", "parallel", "parallel"]} ins(%inserted, %cst : tensor<1x?x1xi32>, tensor<1xi32>) outs(%cst_1 : tensor<1x1x1xi32>) {
    ^bb0(%in: i32, %in_2: i32, %out: i32):
      linalg.yield %in : i32
    } -> tensor<1x1x1xi32>
    bufferization.materialize_in_destination %1 in restrict writable %arg1 : (tensor<1x1x1xi32>, memref<1x1x1xi32>) -> ()
    return
  }
}
