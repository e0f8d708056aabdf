// The vectorizer widens the operands of affine.min and affine.max, which take only indices.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-super-vectorize{virtual-vector-size=4}))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 16, 19, 22
// phifuzz: id = 46adfbea
// phifuzz: antidote = invalid-ir in affine-super-vectorize saying /must be (variadic of )?index/: remove affine.min|affine.max|affine.*linearize_index in(affine.for)
func.func @main() {
  %c0 = arith.constant 0 : index
  affine.for %i = 0 to 6 {
    %most = affine.max affine_map<(d) -> (7, d + 2)>(%c0)
  }
  return
}
