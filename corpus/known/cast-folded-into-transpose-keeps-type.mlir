// Folding a cast into the `linalg.transpose` before it leaves the new op's result with its old
// type.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: id = 96d56617
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in * by FoldTensorCastConsumerOp: veto tensor.cast from(linalg.transpose|linalg.broadcast|linalg.map|linalg.reduce)
module {
  func.func @main(%arg0: tensor<?xf32>, %arg1: tensor<?xf32>) -> tensor<1xf32> {
    %transposed = linalg.transpose ins(%arg1 : tensor<?xf32>) outs(%arg0 : tensor<?xf32>) permutation = [0] 
    %cast = tensor.cast %transposed : tensor<?xf32> to tensor<1xf32>
    return %cast : tensor<1xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.apply_patterns to %0 {
        transform.apply_patterns.linalg.tiling_canonicalization
      } : !transform.op<"func.func">
      transform.yield 
    }
  }
}
