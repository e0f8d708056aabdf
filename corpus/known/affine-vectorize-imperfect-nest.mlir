// With vectors of two dimensions, a load between the two loops gets a map of one.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2,2}))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 16, 19, 22
// phifuzz: id = 27099718
// phifuzz: antidote = invalid-ir in affine-super-vectorize saying /same rank as the vector type/: remove affine.load|affine.store in(affine.for holds(affine.for))
func.func @main(%m: memref<4x4xi32>) {
  affine.for %i = 0 to 4 {
    %x = affine.load %m[0, %i] : memref<4x4xi32>
    affine.for %j = 2 to 4 {
    }
  }
  return
}
