// When two inputs of a linalg op come from empty tensors, each in turn is made its output, and the
// body then reads the second for the first.
// Area: other
// Origin: campaign
// Confirmed: By definition: the output of `mlir-opt` yields its output's element, a product, where
// the source yields a difference.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step1})
// phifuzz: entry = @main
// phifuzz: shape1 = [1, 4]
// phifuzz: arg0 = 4
// phifuzz: arg2 = 4
// phifuzz: finds = wrong-result
// phifuzz: id = 52f714c5
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in transform-interpreter by transform.structured.eliminate_empty_tensors: remove linalg.* not is(linalg.yield) from0(linalg.* from(tensor.empty)) from1(linalg.* from(tensor.empty))
module {
  func.func @main(%arg0: index, %arg1: tensor<1x?xi32>, %arg2: index, %arg3: tensor<1x?xi32>, %arg4: tensor<1x?xi32>) -> tensor<1x?xi32> {
    %0 = tensor.empty(%arg0) : tensor<1x?xi32>
    %1 = linalg.sub ins(%arg4, %arg3 : tensor<1x?xi32>, tensor<1x?xi32>) outs(%0 : tensor<1x?xi32>) -> tensor<1x?xi32>
    %2 = tensor.empty(%arg2) : tensor<1x?xi32>
    %3 = linalg.mul ins(%arg1, %1 : tensor<1x?xi32>, tensor<1x?xi32>) outs(%2 : tensor<1x?xi32>) -> tensor<1x?xi32>
    %mapped = linalg.map ins(%1, %3 : tensor<1x?xi32>, tensor<1x?xi32>) outs(%arg4 : tensor<1x?xi32>)
      (%in: i32, %in_0: i32, %init: i32) {
        linalg.yield %in : i32
      }
    return %mapped : tensor<1x?xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.op<"func.func">
      transform.structured.eliminate_empty_tensors %0 : !transform.op<"func.func">
      transform.yield 
    }
  }
}
