// The lowering of a gather adds its flat index to the last subscript, which is wrong for a view
// whose rows are not contiguous.
// Area: other
// Origin: sample
// Confirmed: The output loads at a subscript beyond the view's row.
// Upstream: https://github.com/llvm/llvm-project/pull/184706
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(transform-interpreter,one-shot-bufferize{bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map},func.func(test-vector-gather-lowering))
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: arg0 = [1, 2, 3, 4, 5, 6]
// phifuzz: antidote = wrong-result in * by Gather1DToConditionalLoads: veto vector.gather /(memref|tensor)<[^x>]*x[^x>]*x/
func.func @f(%t: tensor<2x3xi32>) -> tensor<2xi32> {
  %c1 = arith.constant 1 : index
  %corner = tensor.extract_slice %t[0, 0] [2, 2] [1, 1] : tensor<2x3xi32> to tensor<2x2xi32>
  %e = tensor.empty() : tensor<2xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%e : tensor<2xi32>) {
  ^bb0(%old: i32):
    %col = linalg.index 0 : index
    %row = arith.subi %c1, %col : index
    %x = tensor.extract %corner[%row, %col] : tensor<2x2xi32>
    linalg.yield %x : i32
  } -> tensor<2xi32>
  return %r : tensor<2xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.generic"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op {vectorize_nd_extract} : !transform.any_op
    transform.yield
  }
}
