// affine-simplify-min-max makes a loop's variable a symbol of the map that it simplifies.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-simplify-min-max))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = 57c4fec7
// phifuzz: antidote = invalid-ir in affine-simplify-min-max saying /as a symbol/: remove affine.min|affine.max|affine.apply needs(affine.for|affine.parallel)
func.func @main(%m: memref<index>) {
  affine.for %i = 1 to 7 {
    %least = affine.min affine_map<(i) -> (i, i - 4)>(%i)
    affine.store %least, %m[] : memref<index>
  }
  return
}
