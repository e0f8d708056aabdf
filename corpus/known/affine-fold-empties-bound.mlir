// Within a loop that never runs, folding removes every result of an inner loop's lower bound.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = 85da8519
// phifuzz: antidote = invalid-ir in * saying /bound map to have at least one result/: remove affine.for needs(affine.for)
func.func @main(%x: i32, %out: memref<3x3xi32>) {
  affine.for %i = 0 to 0 {
    affine.for %j = max affine_map<(i) -> (1, 1 - i * 2)>(%i) to 3 {
      affine.store %x, %out[%i, %j] : memref<3x3xi32>
    }
  }
  return
}
