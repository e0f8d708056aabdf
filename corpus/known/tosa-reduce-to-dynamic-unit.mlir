// The lowering of a reduction expands a tensor of rank 0 to a dynamic extent, which no memref can
// do.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg),one-shot-bufferize)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in one-shot-bufferize on tensor.expand_shape: remove tensor.expand_shape /\(tensor<[a-z].*\?/
module {
  func.func @main(%arg0: tensor<?xf32>) {
    %0 = tosa.reduce_min %arg0 {axis = 0 : i32} : (tensor<?xf32>) -> tensor<?xf32>
    return
  }
}
