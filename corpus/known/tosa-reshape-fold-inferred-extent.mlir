// The fold of a reshape with an extent of -1 gives a constant whose values have another shape than
// its type.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-layerwise-constant-fold))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|wrong-result in * by fold on tosa.reshape: remove tosa.reshape from1(tosa.const_shape /-1/)
// phifuzz: antidote = invalid-ir in sccp|int-range-optimizations|test-single-fold saying /have same shape/: remove tosa.reshape from1(tosa.const_shape /-1/)
module {
  func.func @main() -> tensor<48xi32> {
    %0 = "tosa.const"() <{values = dense<[[[[15, 2147483647], [-67108865, 4], [7, -2147483648], [129, 0]], [[0, -883589011], [0, 14], [1, -8], [6, 5]], [[2097151, -2147483647], [-1247015650, 1501883332], [1, 0], [131072, -520193069]]], [[[1, 0], [-1985208610, 286664914], [-2147483648, 0], [1, 16384]], [[0, -2147483647], [-2147483648, -15], [0, 1], [257, -1]], [[8388609, -1102687169], [15, -8], [-257, 262145], [-1, -1]]]]> : tensor<2x3x4x2xi32>}> : () -> tensor<2x3x4x2xi32>
    %1 = tosa.const_shape  {values = dense<-1> : tensor<1xindex>} : () -> !tosa.shape<1>
    %2 = tosa.reshape %0, %1 : (tensor<2x3x4x2xi32>, !tosa.shape<1>) -> tensor<48xi32>
    return %2 : tensor<48xi32>
  }
}
