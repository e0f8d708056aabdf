// Fusing a pad with its producer drops the pad's dynamic result type.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg,tosa-to-tensor,test-linalg-pad-fusion))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by FusePadOp: veto tensor.pad /-> .*\?/
module {
  func.func @main(%arg0: tensor<2x4x3x1xi32>) -> tensor<3x6x5x?xi32> {
    %0 = "tosa.const"() <{values = dense<14781> : tensor<1xi16>}> : () -> tensor<1xi16>
    %1 = "tosa.const"() <{values = dense<21> : tensor<1xi8>}> : () -> tensor<1xi8>
    %2 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
    %3 = tosa.rescale %arg0, %0, %1, %2, %2 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = false} : (tensor<2x4x3x1xi32>, tensor<1xi16>, tensor<1xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<2x4x3x1xi32>
    %4 = tosa.const_shape  {values = dense<[1, 0, 0, 2, 2, 0, 2, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
    %5 = tosa.pad %3, %4, %2 : (tensor<2x4x3x1xi32>, !tosa.shape<8>, tensor<1xi32>) -> tensor<3x6x5x?xi32>
    return %5 : tensor<3x6x5x?xi32>
  }
}
