// phifuzz: pipeline = builtin.module(func.func(affine-loop-fusion))
// phifuzz: entry = @main
module {
  func.func @main(%arg0: memref<3x3x4xi32>) {
    %c0 = arith.constant 0 : index
    affine.for %arg1 = 1 to 3 {
      affine.for %arg2 = 0 to 3 {
        %0 = affine.load %arg0[%arg1, %arg2, %c0] : memref<3x3x4xi32>
      }
    }
    affine.for %arg1 = 0 to 6 {
      affine.for %arg2 = 0 to 8 {
        %0 = affine.load %arg0[0, 0, symbol(%c0) - 2] : memref<3x3x4xi32>
      }
      affine.parallel (%arg2) = (0) to (6) {
        %0 = affine.load %arg0[1, 2, 0] : memref<3x3x4xi32>
      }
    }
    return
  }
}
