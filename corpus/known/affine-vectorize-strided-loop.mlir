// A loop with a step is vectorized as if its iterations touched neighbouring elements.
// Area: other
// Origin: campaign
// Confirmed: The output writes two neighbouring lanes in a loop whose step was 4.
// Upstream: https://github.com/llvm/llvm-project/issues/225247
// Later: live in 24
// phifuzz: pipeline = builtin.module(convert-linalg-to-affine-loops,func.func(affine-loop-unroll,affine-super-vectorize{virtual-vector-size=2}))
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = [0, 0, 0, 0, 0, 1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in affine-super-vectorize: excuse affine.for when step > 1
module {
  func.func @main(%arg0: memref<8xi32>, %arg1: memref<8x8xi32>) {
    linalg.broadcast ins(%arg0 : memref<8xi32>) outs(%arg1 : memref<8x8xi32>) dimensions = [1] 
    return
  }
}
