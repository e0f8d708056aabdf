// Decomposing a softmax gives its ops the input's type, although the output may be more static.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: live in 24
// phifuzz: pipeline = builtin.module(canonicalize,transform-interpreter{entry-point=step1})
// phifuzz: entry = @main
// phifuzz: shape0 = [1, 1]
// phifuzz: finds = invalid-ir
// phifuzz: id = b6738f68
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in transform-interpreter by transform.structured.decompose_interface saying /match type of corresponding result/: remove linalg.softmax /\?/
module {
  func.func @main(%arg0: tensor<?x1xf32>) -> tensor<?x1xf32> {
    %c1 = arith.constant 1 : index
    %0 = tensor.empty(%c1) : tensor<?x1xf32>
    %1 = linalg.softmax dimension(1) ins(%arg0 : tensor<?x1xf32>) outs(%0 : tensor<?x1xf32>) -> tensor<?x1xf32>
    return %1 : tensor<?x1xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step1(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.softmax"]} in %arg0 : (!transform.any_op) -> !transform.op<"linalg.softmax">
      %1 = transform.structured.decompose_interface %0 : (!transform.op<"linalg.softmax">) -> !transform.any_op
      transform.yield 
    }
  }
}
