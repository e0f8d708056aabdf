// An empty tensor inside an scf.if is replaced by the result of that same scf.if.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(eliminate-empty-tensors)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 19, 22
// phifuzz: id = aa968558
// phifuzz: antidote = invalid-ir in eliminate-empty-tensors|transform-interpreter saying /dominate/: remove tensor.empty in(scf.*)
func.func @main(%p: i1, %t: tensor<7xi32>) -> tensor<7xi32> {
  %chosen = scf.if %p -> tensor<7xi32> {
    scf.yield %t : tensor<7xi32>
  } else {
    %empty = tensor.empty() : tensor<7xi32>
    %sum = linalg.add ins(%t, %t : tensor<7xi32>, tensor<7xi32>) outs(%empty : tensor<7xi32>) -> tensor<7xi32>
    scf.yield %sum : tensor<7xi32>
  }
  %r = linalg.copy ins(%chosen : tensor<7xi32>) outs(%chosen : tensor<7xi32>) -> tensor<7xi32>
  return %r : tensor<7xi32>
}
