// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(convert-tensor-to-linalg,linalg-specialize-generic-ops,canonicalize{top-down=false},canonicalize{region-simplify=disabled top-down=false max-iterations=1})
// phifuzz: entry = @main
// phifuzz: shape3 = [8]
// phifuzz: shape4 = [8]
module {
  func.func @main(%seed: i32, %scalar: i32, %v0: memref<8xi32>, %v9: memref<?xi32>, %v13: memref<?xi32>) {
    %v1 = bufferization.to_tensor %v0 restrict : memref<8xi32> to tensor<8xi32>
    %v2 = tensor.empty() : tensor<8xi32>
    %v3 = linalg.copy ins(%v1 : tensor<8xi32>) outs(%v2 : tensor<8xi32>) -> (tensor<8xi32>)
    %v4 = arith.constant 7 : i32
    %v5 = arith.andi %seed, %v4 : i32
    %v6 = arith.constant -3 : i32
    %v7 = arith.addi %v5, %v6 : i32
    %v8 = arith.index_cast %v7 : i32 to index
    %v10 = bufferization.to_tensor %v9 restrict : memref<?xi32> to tensor<?xi32>
    %v11 = tensor.empty() : tensor<8xi32>
    %v12 = linalg.elementwise kind=#linalg.elementwise_kind<sub> ins(%v10, %v3 : tensor<?xi32>, tensor<8xi32>) outs(%v11 : tensor<8xi32>) -> (tensor<8xi32>)
    bufferization.materialize_in_destination %v12 in restrict writable %v13 : (tensor<8xi32>, memref<?xi32>) -> ()
    return
  }
}
