// Eliminating an empty tensor moves a named op's input to its output and rewrites a body that the
// op's name does not allow.
// Area: other
// Origin: campaign
// Confirmed: The output returns the empty tensor.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step0},func.func(test-linalg-transform-patterns{test-swap-extract-slice-with-fill-pattern}))
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * on linalg.transpose|linalg.copy|linalg.broadcast: remove linalg.transpose|linalg.copy|linalg.broadcast last-argument
// phifuzz: antidote = round-trip in print saying /linalg.yield keeps/: remove linalg.transpose|linalg.copy|linalg.broadcast last-argument
// phifuzz: antidote = round-trip in print saying /keeps its (operands|regions)/: remove linalg.* not is(linalg.generic|linalg.yield) last-argument
module {
  func.func @main(%arg0: tensor<1xf32>) -> tensor<1xf32> {
    %0 = tensor.empty() : tensor<1xf32>
    %1 = linalg.copy ins(%arg0 : tensor<1xf32>) outs(%0 : tensor<1xf32>) -> tensor<1xf32>
    %transposed = linalg.transpose ins(%1 : tensor<1xf32>) outs(%arg0 : tensor<1xf32>) permutation = [0] 
    return %transposed : tensor<1xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step0(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.structured.eliminate_empty_tensors %0 : !transform.op<"func.func">
      transform.yield 
    }
  }
}
