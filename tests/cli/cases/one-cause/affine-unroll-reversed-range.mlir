// phifuzz: pipeline = builtin.module(func.func(affine-loop-unroll{cleanup-unroll=true}))
// phifuzz: entry = @main
#map = affine_map<() -> (-2)>
#map1 = affine_map<()[s0] -> (s0 mod 8 + 2)>
module {
  func.func @main() {
    %0 = affine.apply #map()
    affine.for %arg0 = #map1()[%0] to 6 {
      affine.parallel (%arg1) = (0) to (5) {
      }
    }
    return
  }
}
