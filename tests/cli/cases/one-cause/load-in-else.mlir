// phifuzz: pipeline = builtin.module(func.func(affine-loop-tile{tile-size=2 separate=true},affine-parallelize))
// phifuzz: entry = @main
// phifuzz: shape0 = [3, 1, 3]
// phifuzz: arg0 = [0]
module {
  func.func @main(%arg0: memref<3x?x3xi32>) {
    %c0 = arith.constant 0 : index
    affine.for %arg1 = 0 to 3 {
      affine.for %arg2 = 0 to 3 {
        %0 = affine.load %arg0[(%c0 + %arg1) floordiv 2 + 1, 0, -%arg2 + 2] : memref<3x?x3xi32>
        affine.store %0, %arg0[%arg1, %c0, %arg2] : memref<3x?x3xi32>
      }
    }
    return
  }
}
