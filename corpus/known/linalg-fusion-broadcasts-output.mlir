// Elementwise fusion keeps the output that the producer reads, under the broadcasting map of the
// consumer. Parallel iterations then update one element.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives 4 in the last element, where the definitions give 3.
// Later: live in 24
// phifuzz: pipeline = builtin.module(linalg-fuse-elementwise-ops)
// phifuzz: arg0 = [1, 1]
// phifuzz: arg1 = [2, 2]
// phifuzz: finds = wrong-result
// phifuzz: releases = 16, 19, 22
// phifuzz: id = b9223079
// phifuzz: antidote = wrong-result in linalg-fuse-elementwise-ops: remove linalg.generic last-argument not /reduction/ feeds(linalg.generic)
#vector = affine_map<(i) -> (i)>
#row = affine_map<(i, j) -> (i)>
#matrix = affine_map<(i, j) -> (i, j)>
func.func @main(%x: tensor<2xi32>, %y: tensor<2xi32>, %z: tensor<2x2xi32>) -> tensor<2x2xi32> {
  %sum = linalg.generic {indexing_maps = [#vector, #vector], iterator_types = ["parallel"]}
      ins(%x : tensor<2xi32>) outs(%y : tensor<2xi32>) {
  ^bb0(%in: i32, %out: i32):
    %next = arith.addi %out, %in : i32
    linalg.yield %next : i32
  } -> tensor<2xi32>
  %wide = linalg.generic {indexing_maps = [#row, #matrix], iterator_types = ["parallel", "parallel"]}
      ins(%sum : tensor<2xi32>) outs(%z : tensor<2x2xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<2x2xi32>
  return %wide : tensor<2x2xi32>
}
