// A product of zero-extended operands is specialized to a `linalg.matmul` that sign-extends.
// Area: other
// Origin: campaign
// Confirmed: The output's matmul has no `cast`.
// Upstream: https://github.com/llvm/llvm-project/pull/174757
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(transform-interpreter{entry-point=step3})
// phifuzz: entry = @main
// phifuzz: arg0 = [-1]
// phifuzz: arg1 = [0]
// phifuzz: arg2 = [1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in transform-interpreter|linalg-specialize-generic-ops|linalg-morph-ops on linalg.generic: remove linalg.generic /reduction/ child(arith.extui|arith.uitofp)
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
module {
  func.func @main(%arg0: tensor<1x1xi8>, %arg1: tensor<1x1xi32>, %arg2: tensor<1x1xi8>) -> tensor<1x1xi32> {
    %0 = linalg.generic {indexing_maps = [#map, #map1, #map2], iterator_types = ["parallel", "parallel", "reduction"]} ins(%arg0, %arg2 : tensor<1x1xi8>, tensor<1x1xi8>) outs(%arg1 : tensor<1x1xi32>) attrs =  {scheduled} {
    ^bb0(%in: i8, %in_0: i8, %out: i32):
      %1 = arith.extui %in : i8 to i32
      %2 = arith.extui %in_0 : i8 to i32
      %3 = arith.muli %1, %2 : i32
      %4 = arith.addi %out, %3 : i32
      linalg.yield %4 : i32
    } -> tensor<1x1xi32>
    return %0 : tensor<1x1xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @step3(%arg0: !transform.any_op) {
      %0 = transform.structured.match attributes {scheduled} in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.structured.specialize %0 : (!transform.any_op) -> !transform.any_op
      transform.yield 
    }
  }
}
