// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: entry = @main
// phifuzz: arg0 = 0
// phifuzz: arg1 = [0]
module {
  func.func @main(%arg0: i8, %arg1: memref<2x1x1x2xi8>) {
    %cst = arith.constant dense<1> : tensor<1x1xi8>
    %cst_0 = arith.constant dense<1> : tensor<1x1x2x2xi8>
    %pack = linalg.pack %cst padding_value(%arg0 : i8) inner_dims_pos = [1, 0] inner_tiles = [2, 2] into %cst_0 : tensor<1x1xi8> -> tensor<1x1x2x2xi8>
    %cst_1 = arith.constant dense<[2, 1, 1, 2]> : tensor<4xindex>
    %reshape = tensor.reshape %pack(%cst_1) : (tensor<1x1x2x2xi8>, tensor<4xindex>) -> tensor<2x1x1x2xi8>
    bufferization.materialize_in_destination %reshape in writable %arg1 : (tensor<2x1x1x2xi8>, memref<2x1x1x2xi8>) -> ()
    return
  }
}

// -----
// phifuzz: pipeline = builtin.module(linalg-fold-unit-extent-dims)
// phifuzz: entry = @main
// phifuzz: arg0 = 0
// phifuzz: arg1 = [0]
module {
  func.func @main(%arg0: i8, %arg1: memref<1x1x1xi8>) {
    %cst = arith.constant dense<1> : tensor<1x1xi8>
    %cst_0 = arith.constant dense<1> : tensor<1x1x2xi8>
    %pack = linalg.pack %cst padding_value(%arg0 : i8) inner_dims_pos = [1] inner_tiles = [2] into %cst_0 : tensor<1x1xi8> -> tensor<1x1x2xi8>
    %extracted_slice = tensor.extract_slice %pack[0, 0, 1] [1, 1, 1] [3, 1, 3] : tensor<1x1x2xi8> to tensor<1x1x1xi8>
    bufferization.materialize_in_destination %extracted_slice in restrict writable %arg1 : (tensor<1x1x1xi8>, memref<1x1x1xi8>) -> ()
    return
  }
}

// -----
// phifuzz: pipeline = builtin.module(inline{default-pipeline=sccp})
// phifuzz: entry = @main
// phifuzz: arg0 = 0
// phifuzz: arg1 = [0]
module {
  func.func @kernel(%arg0: i8, %arg1: tensor<1x1xi8>) -> tensor<1x1x2x2xi8> {
    %cst = arith.constant dense<1> : tensor<1x1x2x2xi8>
    %pack = linalg.pack %arg1 padding_value(%arg0 : i8) inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %cst : tensor<1x1xi8> -> tensor<1x1x2x2xi8>
    return %pack : tensor<1x1x2x2xi8>
  }
  func.func @main(%arg0: i8, %arg1: memref<1x1x2x2xi8>) {
    %cst = arith.constant dense<1> : tensor<1x1xi8>
    %0 = call @kernel(%arg0, %cst) : (i8, tensor<1x1xi8>) -> tensor<1x1x2x2xi8>
    bufferization.materialize_in_destination %0 in restrict writable %arg1 : (tensor<1x1x2x2xi8>, memref<1x1x2x2xi8>) -> ()
    return
  }
}
