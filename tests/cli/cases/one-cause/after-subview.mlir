// phifuzz: pipeline = builtin.module(one-shot-bufferize{bufferize-function-boundaries=true},ownership-based-buffer-deallocation,canonicalize{top-down=false})
// phifuzz: entry = @main
// phifuzz: shape2 = [3, 1, 1]
// phifuzz: shape4 = [2, 3, 1]
module {
  func.func @kernel(%arg0: tensor<3x1x1xi8>) {
    %c0 = arith.constant 0 : index
    %0 = tensor.empty() : tensor<3x2x1xi8>
    %extracted_slice = tensor.extract_slice %0[%c0, %c0, %c0] [3, 1, 1] [1, 2, 1] : tensor<3x2x1xi8> to tensor<3x1xi8>
    %1 = scf.for %arg1 = %c0 to %c0 step %c0 iter_args(%arg2 = %extracted_slice) -> (tensor<3x1xi8>) {
      scf.yield %arg2 : tensor<3x1xi8>
    }
    return
  }
}

// -----
// phifuzz: pipeline = builtin.module(one-shot-bufferize,ownership-based-buffer-deallocation,canonicalize{top-down=false})
// phifuzz: entry = @main
#map = affine_map<(d0) -> (d0 * -2)>
module {
  func.func @kernel(%arg0: tensor<1x1xi32>, %arg1: tensor<1xi32>) {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = scf.for %arg2 = %c0 to %c1 step %c1 iter_args(%arg3 = %arg0) -> (tensor<1x1xi32>) {
      %1 = affine.apply #map(%arg2)
      %inserted_slice = tensor.insert_slice %arg1 into %arg3[%1, %arg2] [1, 1] [1, 2] : tensor<1xi32> into tensor<1x1xi32>
      scf.yield %inserted_slice : tensor<1x1xi32>
    }
    scf.for %arg2 = %c0 to %c0 step %c1 {
    }
    return
  }
  func.func @main() {
    return
  }
}
