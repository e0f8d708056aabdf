// Vectorization with masks also divides in the lanes that are off, by what their loads leave there.
// Area: iree
// Origin: campaign
// Confirmed: iree-run-module dies of a signal.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=local iree-hal-local-target-device-backends=llvm-cpu})
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 1]
// phifuzz: shape1 = [1, 1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 3.14
// phifuzz: antidote = wrong-result|crash in iree-codegen-generic-vectorization showing undefined-behaviour: skip if linalg.*|tosa.*|arith.* /div|rem/
// phifuzz: antidote = wrong-result|crash in iree-codegen-generic-vectorization showing undefined-behaviour: skip if linalg.* holds(arith.*div*|arith.rem*)
func.func @main(%arg0: tensor<1x?xi32>, %arg1: tensor<1x?xi32>) -> tensor<1x?xi32> {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<div_unsigned> ins(%arg0, %arg1 : tensor<1x?xi32>, tensor<1x?xi32>) outs(%arg0 : tensor<1x?xi32>) -> tensor<1x?xi32>
  return %0 : tensor<1x?xi32>
}
