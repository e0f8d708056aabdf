// When lower-affine cannot expand a subscript, here one that divides by zero in code that never runs,
// it prints an error but goes on to lower the loops around the access, which is then invalid.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// phifuzz: pipeline = builtin.module(func.func(affine-loop-coalescing),canonicalize,lower-affine)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 19, 22
// phifuzz: id = 497dae48
// phifuzz: antidote = invalid-ir in lower-affine: remove affine.* /(mod|div) (0|-[0-9]+)[^0-9]/
func.func @main(%m: memref<5x5xi32>) {
  affine.for %i = 0 to 5 {
    affine.for %j = 0 to 0 {
      %x = affine.load %m[%i, %j] : memref<5x5xi32>
      affine.store %x, %m[%i, %j] : memref<5x5xi32>
    }
  }
  return
}
