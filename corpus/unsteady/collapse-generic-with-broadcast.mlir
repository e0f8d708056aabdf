// Collapsing the loops of a generic op also collapses an operand whose subscripts are constants or
// windows, to a shape that no longer fits.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Upstream: https://github.com/llvm/llvm-project/pull/181715
// phifuzz: pipeline = builtin.module(func.func(tosa-to-linalg,test-linalg-elementwise-fusion-patterns{collapse-dimensions-control=0,1}))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash|wrong-result in * by CollapseLinalgDimensions*: veto linalg.generic
module {
  func.func @main(%arg0: tensor<2x1xi32>) -> tensor<2x1xi32> {
    %0 = "tosa.const"() <{values = dense<-7> : tensor<1x1xi32>}> : () -> tensor<1x1xi32>
    %1 = tosa.maximum %0, %arg0 {nan_mode = IGNORE} : (tensor<1x1xi32>, tensor<2x1xi32>) -> tensor<2x1xi32>
    return %1 : tensor<2x1xi32>
  }
}
