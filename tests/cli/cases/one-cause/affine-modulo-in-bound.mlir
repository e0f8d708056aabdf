// phifuzz: pipeline = builtin.module(fold-memref-alias-ops)
// phifuzz: entry = @main
// phifuzz: arg0 = 0
// phifuzz: arg1 = [1]
#map = affine_map<(d0) -> (((d0 * -3) mod 6) ceildiv 8)>
module {
  func.func @main(%arg0: i32, %arg1: memref<2x2xi32>) {
    affine.for %arg2 = 0 to 2 {
      affine.for %arg3 = 0 to #map(%arg2) {
        affine.store %arg0, %arg1[%arg2, %arg3] : memref<2x2xi32>
      }
    }
    return
  }
}
