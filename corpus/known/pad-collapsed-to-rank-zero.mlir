// A padding of a tensor that was expanded from rank 0 is moved above the expansion, where no
// dimension is left to pad.
// Area: other
// Origin: campaign
// Confirmed: The output expands a tensor<f32> to tensor<4x1x2xf32>.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-tensor,test-linalg-elementwise-fusion-patterns{fuse-with-reshape-by-collapsing}))
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result|invalid-ir in * by FoldPadWithProducerReshapeOpByCollapsing: veto tensor.pad from0(tensor.expand_shape /\(tensor<[a-z]/)
module {
  func.func @main(%arg0: tensor<f32>) -> tensor<4x1x2xf32> {
    %0 = tosa.const_shape  {values = dense<1> : tensor<3xindex>} : () -> !tosa.shape<3>
    %1 = tosa.reshape %arg0, %0 : (tensor<f32>, !tosa.shape<3>) -> tensor<1x1x1xf32>
    %2 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %3 = tosa.const_shape  {values = dense<[2, 1, 0, 0, 0, 1]> : tensor<6xindex>} : () -> !tosa.shape<6>
    %4 = tosa.pad %1, %3, %2 : (tensor<1x1x1xf32>, !tosa.shape<6>, tensor<1xf32>) -> tensor<4x1x2xf32>
    return %4 : tensor<4x1x2xf32>
  }
}
