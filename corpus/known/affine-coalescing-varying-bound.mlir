// Coalescing takes an inner bound that depends on an outer loop's variable for a symbol.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-loop-coalescing))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 16, 19, 22
// phifuzz: id = 74b84020
// phifuzz: antidote = invalid-ir in affine-loop-coalescing saying /used as a (symbol|dimension)/: remove affine.for needs(affine.for|affine.parallel)
func.func @main() {
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to min affine_map<(i) -> (2, i + 2)>(%i) {
      affine.for %k = 0 to 4 {
      }
    }
  }
  return
}
