// phifuzz: pipeline = builtin.module(func.func(affine-loop-coalescing))
// phifuzz: entry = @main
#map = affine_map<(d0) -> (d0 - 2)>
module {
  func.func @main() {
    affine.for %arg0 = 0 to 4 {
      affine.for %arg1 = 0 to 4 {
        affine.for %arg2 = 0 to #map(%arg0) {
        }
      }
    }
    return
  }
}

// -----
// phifuzz: pipeline = builtin.module(func.func(affine-loop-coalescing))
// phifuzz: entry = @main
#map = affine_map<(d0)[s0] -> (s0, d0 * -2 + 5)>
module {
  func.func @main(%arg0: memref<3x3x3xf32>) {
    %c0 = arith.constant 0 : index
    affine.for %arg1 = 0 to 3 {
      affine.for %arg2 = 0 to %c0 {
        affine.for %arg3 = 0 to min #map(%arg1)[%c0] {
          %0 = affine.load %arg0[%arg1, %arg3, %arg2] : memref<3x3x3xf32>
        }
      }
    }
    return
  }
}
