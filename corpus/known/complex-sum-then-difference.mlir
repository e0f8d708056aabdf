// Complex `(a + b) - b` and `(a - b) + b` are folded to `a` without fast-math flags.
// Area: other
// Origin: campaign
// Confirmed: The output yields its first input, where the sum overflows.
// Upstream: https://github.com/llvm/llvm-project/pull/221384
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-linalg-transform-patterns{test-erase-unnecessary-inputs}))
// phifuzz: entry = @main
// phifuzz: arg0 = [0, 3.4028235e+38]
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by fold on complex.sub|complex.add: remove complex.sub|complex.add from(complex.add|complex.sub)
// phifuzz: antidote = wrong-result in linalg-fuse-elementwise-ops by fold on complex.sub|complex.add: remove complex.sub in(func.func holds(complex.add))
#map = affine_map<() -> ()>
module {
  func.func @main(%arg0: memref<complex<f32>>, %arg1: memref<complex<f32>>) {
    linalg.generic {indexing_maps = [#map, #map, #map, #map], iterator_types = []} ins(%arg0, %arg0, %arg0 : memref<complex<f32>>, memref<complex<f32>>, memref<complex<f32>>) outs(%arg1 : memref<complex<f32>>) {
    ^bb0(%in: complex<f32>, %in_0: complex<f32>, %in_1: complex<f32>, %out: complex<f32>):
      %0 = complex.add %in, %in_0 : complex<f32>
      %1 = complex.sub %0, %in_1 : complex<f32>
      linalg.yield %1 : complex<f32>
    }
    return
  }
}
