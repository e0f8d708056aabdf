// The lowering of complex ops rewrites the body of a named linalg op, which must keep its shape.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(convert-complex-to-standard)
// phifuzz: entry = @main
// phifuzz: shape1 = [1, 1]
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|round-trip in convert-complex-to-standard|print: remove linalg.* /complex</ not is(linalg.generic|linalg.map|linalg.reduce|linalg.yield)
module {
  func.func @main(%arg0: tensor<1x1xcomplex<f32>>, %arg1: tensor<1x?xcomplex<f32>>, %arg2: tensor<1x?xcomplex<f32>>) {
    %0 = linalg.matmul ins(%arg0, %arg1 : tensor<1x1xcomplex<f32>>, tensor<1x?xcomplex<f32>>) outs(%arg2 : tensor<1x?xcomplex<f32>>) -> tensor<1x?xcomplex<f32>>
    return
  }
}
