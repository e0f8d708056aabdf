// Coalescing an empty loop leaves a division by zero in code that never runs. The lowering reports
// that it cannot expand it, and then goes on without a value.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies on it.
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
