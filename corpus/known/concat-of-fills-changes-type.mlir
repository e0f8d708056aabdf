// A concatenation of fills is replaced by a fill whose type is more static, with no cast.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(canonicalize)
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by FoldConcatsOfFill: veto tensor.concat /-> .*\?/
module {
  func.func @main(%arg0: i32) -> tensor<1x?x1xi32> {
    %cst = arith.constant dense<1> : tensor<1x1x1xi32>
    %0 = linalg.fill ins(%arg0 : i32) outs(%cst : tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
    %concat = tensor.concat dim(0) %0 : (tensor<1x1x1xi32>) -> tensor<1x?x1xi32>
    return %concat : tensor<1x?x1xi32>
  }
}
