// When lower-affine cannot expand an expression, here one that divides by zero in code that never runs, it prints an error and goes on. It then dies, or leaves an invalid access.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies on it.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-loop-coalescing),lower-affine)
// phifuzz: finds = crash
// phifuzz: releases = 16, 19, 22
// phifuzz: id = 51ca6e3a
// phifuzz: antidote = crash in lower-affine: remove affine.* /(mod|div) (0|-[0-9]+)[^0-9]/; remove affine.* /(mod|div) s[0-9]/ needs(affine.apply /\(\) -> \((0|-)/ or arith.constant /value = (0 |-)/)
func.func @main() {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to %c0 {
    affine.for %j = 0 to 0 {
      affine.for %k = affine_map<(j) -> (j)>(%j) to 4 {
      }
    }
  }
  return
}

// -----

// phifuzz: pipeline = builtin.module(func.func(affine-loop-coalescing),canonicalize,lower-affine)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 19, 22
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
