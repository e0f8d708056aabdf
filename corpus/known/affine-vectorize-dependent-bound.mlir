// Vectorizing two loops leaves the inner one's bounds on the erased variable of the outer.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Upstream: https://github.com/llvm/llvm-project/pull/184770
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2,2}))
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = e91644dd
// phifuzz: antidote = crash in affine-super-vectorize: remove affine.for needs(affine.for)
func.func @main() {
  affine.for %i = 0 to 8 step 2 {
    affine.for %j = affine_map<(i) -> (i)>(%i) to affine_map<(i) -> (i + 2)>(%i) {
    }
  }
  return
}
