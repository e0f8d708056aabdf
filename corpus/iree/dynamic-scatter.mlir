// The loops of a `tosa.scatter` of dynamic shape keep a `tensor.dim` past the flow phase.
// Area: iree
// Origin: campaign
// Confirmed: iree-compile fails on it.
// phifuzz: pipeline = builtin.module(iree-compile{iree-hal-target-device=cuda})
// phifuzz: entry = @main
// phifuzz: shape0 = [2, 22, 2]
// phifuzz: shape1 = [2, 2, 2]
// phifuzz: finds = compile-error
// phifuzz: releases = 3.14
// phifuzz: antidote = compile-error in iree-flow-cleanup-tensor-shapes: skip if tosa.scatter|tosa.while_loop|tosa.cond_if
func.func @main(%arg0: tensor<?x?x2xf32>, %arg1: tensor<?x2x2xf32>) -> tensor<?x?x2xf32> {
  %0 = "tosa.const"() <{values = dense<[[15, 21], [2, 13]]> : tensor<2x2xi32>}> : () -> tensor<2x2xi32>
  %1 = tosa.scatter %arg0, %0, %arg1 : (tensor<?x?x2xf32>, tensor<2x2xi32>, tensor<?x2x2xf32>) -> tensor<?x?x2xf32>
  return %1 : tensor<?x?x2xf32>
}
