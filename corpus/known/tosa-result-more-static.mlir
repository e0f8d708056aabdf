// The lowerings of `reverse`, `argmax`, `gather`, `tile`, poolings and reductions assume that a
// result is dynamic exactly where their operand is.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg))
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 2]
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash in tosa-to-linalg|tosa-to-tensor: remove tosa.reverse|tosa.argmax|tosa.gather|tosa.tile|tosa.reduce_*|tosa.*fft2d|tosa.slice /\?/
// phifuzz: antidote = wrong-result in tosa-to-linalg showing undefined-behaviour: remove tosa.argmax|tosa.gather /\?/
// phifuzz: antidote = invalid-ir in tosa-to-linalg-named saying /dynamic sizes/: remove tosa.*_pool2d /\?/
// phifuzz: antidote = invalid-ir in tosa-to-linalg by GenericResizeConverter saying /dynamic sizes/: remove tosa.resize /\?/
module {
  func.func @main(%arg0: tensor<?x2xi32>) {
    %0 = tosa.reverse %arg0 {axis = 1 : i32} : (tensor<?x2xi32>) -> tensor<2x2xi32>
    return
  }
}
