// phifuzz: pipeline = builtin.module(transform-interpreter,one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-loops)
func.func @softmax(%x: tensor<2x5xf32>, %out: tensor<2x5xf32>) -> tensor<2x5xf32> {
  %r = linalg.softmax dimension(1) ins(%x : tensor<2x5xf32>) outs(%out : tensor<2x5xf32>) -> tensor<2x5xf32>
  return %r : tensor<2x5xf32>
}
func.func @scan(%v: vector<2x3xi32>, %a: vector<2xi32>) -> (vector<2x3xi32>, vector<2xi32>) {
  %r:2 = vector.scan <add>, %v, %a {inclusive = false, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  %s:2 = vector.scan <maxsi>, %r#0, %a {inclusive = true, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  %t = arith.xori %r#1, %s#1 : vector<2xi32>
  return %s#0, %t : vector<2x3xi32>, vector<2xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.softmax"]} in %root : (!transform.any_op) -> !transform.any_op
    %parts = transform.structured.decompose_interface %op : (!transform.any_op) -> !transform.any_op
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f { transform.apply_patterns.vector.lower_scan } : !transform.any_op
    transform.yield
  }
}
