// A store that does not depend on the vectorized loop becomes a write with a broadcast, which the
// verifier refuses.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Upstream: https://github.com/llvm/llvm-project/pull/184618
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4}))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 16, 19, 22
// phifuzz: id = 3f1f60bc
// phifuzz: antidote = invalid-ir in affine-super-vectorize saying /broadcast dimensions/: remove affine.store in(affine.for)
func.func @main(%x: i32, %out: memref<3x3xi32>) {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 1 {
    affine.store %x, %out[%c0, %c0] : memref<3x3xi32>
  }
  return
}
