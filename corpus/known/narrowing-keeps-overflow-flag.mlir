// An op is narrowed to a width that holds its result only without a sign, and keeps `nsw`.
// Area: other
// Origin: campaign
// Confirmed: The output multiplies up to 3 by 72 in i8 with `nsw`.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(lower-affine,arith-int-range-narrowing{int-bitwidths-supported=8,16,32})
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in arith-int-range-narrowing showing poison: rewrite /overflow<[^>]*>/ to /overflow<none>/ if arith.* /overflow<ns/
#map = affine_map<(d0) -> (d0 * 72)>
module {
  func.func @main(%arg0: memref<4x4xi32>) {
    %c0 = arith.constant 0 : index
    affine.for %arg1 = 0 to 4 {
      %0 = affine.apply #map(%arg1)
      %1 = arith.index_cast %0 : index to i32
      affine.store %1, %arg0[%c0, %arg1] : memref<4x4xi32>
    }
    return
  }
}
