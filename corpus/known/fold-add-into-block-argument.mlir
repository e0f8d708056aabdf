// Folding an add into a contraction's destination asks for the op that defines it, and dies on an
// argument.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Upstream: https://github.com/llvm/llvm-project/pull/195150
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in * by FoldAddIntoDest: veto linalg.add
module {
  func.func @main(%arg0: tensor<1x1x1xi32>, %arg1: tensor<1x1xi32>, %arg2: tensor<1x1xi32>, %arg3: tensor<1x1xi32>) -> tensor<1x1xi32> {
    %0 = linalg.batch_matvec ins(%arg0, %arg3 : tensor<1x1x1xi32>, tensor<1x1xi32>) outs(%arg1 : tensor<1x1xi32>) -> tensor<1x1xi32>
    %1 = linalg.add ins(%0, %arg1 : tensor<1x1xi32>, tensor<1x1xi32>) outs(%arg2 : tensor<1x1xi32>) -> tensor<1x1xi32>
    return %1 : tensor<1x1xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.linalg.fold_add_into_dest
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
