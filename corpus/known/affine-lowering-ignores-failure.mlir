// Coalescing an empty loop leaves a division by zero in code that never runs. The lowering reports
// that it cannot expand it, and then goes on without a value.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies on the first section, and its verifier rejects the output for the
// second.
// phifuzz: pipeline = builtin.module(func.func(affine-loop-coalescing),lower-affine)
// phifuzz: finds = crash
// phifuzz: releases = 16, 19, 22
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
func.func @main(%m: memref<5x5xi32>) {
  affine.for %i = 0 to 5 {
    affine.for %j = 0 to 0 {
      %x = affine.load %m[%i, %j] : memref<5x5xi32>
      affine.store %x, %m[%i, %j] : memref<5x5xi32>
    }
  }
  return
}
