// An elementwise sum of two tensors.
// Beside: linalg-fusion-broadcasts-output
// phifuzz: pipeline = builtin.module(linalg-fuse-elementwise-ops)
#same = affine_map<(i) -> (i)>
func.func @main(%a: tensor<4xi32>, %b: tensor<4xi32>) -> tensor<4xi32> {
  %empty = tensor.empty() : tensor<4xi32>
  %r = linalg.generic {indexing_maps = [#same, #same, #same], iterator_types = ["parallel"]}
      ins(%a, %b : tensor<4xi32>, tensor<4xi32>) outs(%empty : tensor<4xi32>) {
  ^bb0(%x: i32, %y: i32, %out: i32):
    %z = arith.addi %x, %y : i32
    linalg.yield %z : i32
  } -> tensor<4xi32>
  return %r : tensor<4xi32>
}
