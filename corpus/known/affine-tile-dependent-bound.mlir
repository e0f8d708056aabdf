// Tiling moves a loop whose bound depends on the loop around it above the definition of that
// variable.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-loop-tile))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 16, 19, 22
// phifuzz: id = 9b4208a9
// phifuzz: antidote = invalid-ir in affine-loop-tile saying /dominate/: remove affine.for needs(affine.for)
func.func @main() {
  affine.for %i = -1 to 4 {
    affine.for %j = 0 to affine_map<(i) -> ((i * 2) ceildiv 4 - 1)>(%i) {
    }
  }
  return
}
