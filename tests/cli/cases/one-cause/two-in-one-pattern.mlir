// The words of one bug hide those of another in the same pattern.
// phifuzz: pipeline = builtin.module(flatten-memref)
// phifuzz: arg1 = 0
// phifuzz: arg2 = 0
module {
  func.func @main(%arg0: memref<1xi32>, %arg1: index, %arg2: index) {
    %expand_shape = memref.expand_shape %arg0 [[0, 1]] output_shape [1, 1] : memref<1xi32> into memref<1x1xi32>
    %cst = arith.constant dense<1> : vector<1x1xi32>
    vector.store %cst, %expand_shape[%arg1, %arg1] : memref<1x1xi32>, vector<1x1xi32>
    %alloc = memref.alloc(%arg1, %arg2) : memref<?x?xi32>
    memref.copy %expand_shape, %alloc : memref<1x1xi32> to memref<?x?xi32>
    return
  }
}
