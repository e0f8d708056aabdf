// The lowering of `resize` divides a negative position towards zero, where the specification rounds
// down.
// Area: other
// Origin: campaign
// Confirmed: The output's index and fraction come from `arith.divsi` of a negative number.
// Upstream: https://github.com/llvm/llvm-project/pull/193821
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg))
// phifuzz: entry = @main
// phifuzz: arg0 = [1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in tosa-to-linalg: remove tosa.resize from2(tosa.const_shape /-[0-9]/)
module {
  func.func @main(%arg0: tensor<1x3x3x1xi8>) -> tensor<1x4x4x1xi32> {
    %0 = tosa.const_shape  {values = dense<[-2, -3]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %1 = tosa.const_shape  {values = dense<[1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %2 = tosa.const_shape  {values = dense<[3, 1, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
    %3 = tosa.resize %arg0, %2, %1, %0 {mode = BILINEAR} : (tensor<1x3x3x1xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x4x4x1xi32>
    return %3 : tensor<1x4x4x1xi32>
  }
}
