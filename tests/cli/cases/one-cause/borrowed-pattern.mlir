// phifuzz: pipeline = builtin.module(func.func(affine-simplify-structures))
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 2]
// phifuzz: arg0 = [0]
#map = affine_map<(d0) -> (((-d0) mod 3) ceildiv 2)>
module {
  func.func @main(%arg0: memref<?x2xi32>) {
    %c0 = arith.constant 0 : index
    affine.for %arg1 = 0 to 2 {
      %0 = affine.apply #map(%arg1)
      %1 = arith.index_cast %0 : index to i32
      affine.store %1, %arg0[%c0, %arg1] : memref<?x2xi32>
    }
    return
  }
}
