// A resize of one pixel becomes a broadcast into an empty tensor that is given no size for a
// dynamic height or width.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in tosa-to-linalg by MaterializeResizeBroadcast: remove tosa.resize /-> .*\?/
module {
  func.func @main(%arg0: tensor<1x1x1x1xi32>) {
    %0 = tosa.const_shape  {values = dense<[-1, -2]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %1 = tosa.const_shape  {values = dense<[3, 1, 3, 3]> : tensor<4xindex>} : () -> !tosa.shape<4>
    %2 = tosa.resize %arg0, %1, %0, %0 {mode = BILINEAR} : (tensor<1x1x1x1xi32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x1x1xi32>
    return
  }
}
