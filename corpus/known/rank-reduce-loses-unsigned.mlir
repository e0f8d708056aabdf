// Reducing the rank of a matmul keeps `cast_unsigned` only as an attribute that the new op does not
// have.
// Area: other
// Origin: campaign
// Confirmed: The output is a `linalg.dot`, whose body sign-extends.
// Upstream: https://github.com/llvm/llvm-project/issues/225253
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-linalg-rank-reduce-contraction-ops))
// phifuzz: entry = @main
// phifuzz: arg0 = [-1]
// phifuzz: arg1 = [1]
// phifuzz: arg2 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in test-linalg-rank-reduce-contraction-ops: remove linalg.* /cast_unsigned/
module {
  func.func @main(%arg0: tensor<1x1xi8>, %arg1: tensor<1x1xi8>, %arg2: tensor<1x1xi32>) -> tensor<1x1xi32> {
    %0 = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0, %arg1 : tensor<1x1xi8>, tensor<1x1xi8>) outs(%arg2 : tensor<1x1xi32>) -> tensor<1x1xi32>
    return %0 : tensor<1x1xi32>
  }
}
