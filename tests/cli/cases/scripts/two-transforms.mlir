// Tiling and then vectorizing a matmul whose sizes the tiles do not divide.
// phifuzz: pipeline = builtin.module(transform-interpreter)
func.func @main(%a: tensor<5x3xi32>, %b: tensor<3x7xi32>, %c: tensor<5x7xi32>) -> tensor<5x7xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<5x3xi32>, tensor<3x7xi32>)
      outs(%c : tensor<5x7xi32>) -> tensor<5x7xi32>
  return %r : tensor<5x7xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%top: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %top
        : (!transform.any_op) -> !transform.any_op
    %tiled, %loops:2 = transform.structured.tile_using_for %op tile_sizes [2, 4, 0]
        : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.structured.vectorize %tiled vector_sizes [2, 4, 3] : !transform.any_op
    transform.yield
  }
}
