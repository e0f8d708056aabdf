// The pattern that moves a cast past tensor.expand_shape takes one operand for each dynamic
// dimension of the result. It reads past the last where output_shape gives that size as a number.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = 033dd376
// phifuzz: antidote = crash|hang|invalid-ir in * by ConvertToStaticExpandShape: veto tensor.expand_shape /-> \(tensor<.*\?/
func.func @main(%t: tensor<2x3xi64>) -> tensor<2x?x1xi64> {
  %cast = tensor.cast %t : tensor<2x3xi64> to tensor<2x?xi64>
  %r = tensor.expand_shape %cast [[0], [1, 2]] output_shape [2, 3, 1]
      : tensor<2x?xi64> into tensor<2x?x1xi64>
  return %r : tensor<2x?x1xi64>
}
