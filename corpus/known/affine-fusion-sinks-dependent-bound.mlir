// Fusion first reorders the loops of a nest, and moves one out of the loop whose variable is in its
// bound.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-loop-fusion))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 16, 19, 22
// phifuzz: id = d792eed4
// phifuzz: antidote = invalid-ir in affine-loop-fusion saying /dominate/: remove affine.for needs(affine.for)
func.func @main(%m: memref<4x1xi32>) {
  affine.for %i = 0 to 4 {
    affine.for %j = max affine_map<(i) -> (0, 1 - i)>(%i) to 1 step 2 {
      %x = affine.load %m[((%i ceildiv 4) * 5) floordiv 2, ((-%j) floordiv 4) * -3] : memref<4x1xi32>
      affine.store %x, %m[%i, %j] : memref<4x1xi32>
    }
  }
  affine.for %i = 0 to 4 {
  }
  return
}
