// Vectorizing to a named contraction drops `cast_unsigned`, and `vector.contract` sign-extends.
// Area: other
// Origin: sample
// Confirmed: The output's `vector.contract` takes the i8 operands as they are.
// Upstream: https://github.com/llvm/llvm-project/pull/216283
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(transform-interpreter)
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: arg0 = [-56, 1]
// phifuzz: arg1 = [2, 3]
// phifuzz: arg2 = [0]
// phifuzz: antidote = wrong-result in transform-interpreter by transform.structured.vectorize: remove linalg.* /cast_unsigned/
func.func @f(%a: tensor<1x2xi8>, %b: tensor<2x1xi8>, %c: tensor<1x1xi32>) -> tensor<1x1xi32> {
  %r = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>}
      ins(%a, %b : tensor<1x2xi8>, tensor<2x1xi8>) outs(%c : tensor<1x1xi32>) -> tensor<1x1xi32>
  return %r : tensor<1x1xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op {create_named_contraction} : !transform.any_op
    transform.yield
  }
}
