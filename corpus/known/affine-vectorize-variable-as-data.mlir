// The vectorizer dies on a reduction loop that also uses its variable as a number.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2 vectorize-reductions=true}))
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in affine-super-vectorize: remove arith.* argument(affine.for) /: \(index/
module {
  func.func @main(%arg0: i32) {
    %0 = affine.for %arg1 = 0 to 3 iter_args(%arg2 = %arg0) -> (i32) {
      %1 = arith.index_cast %arg1 : index to i32
      %2 = arith.minsi %arg2, %arg0 : i32
      affine.yield %2 : i32
    }
    return
  }
}
