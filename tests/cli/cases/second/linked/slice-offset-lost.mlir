// A slice that starts at a constant offset.
// Beside: extract-slice-drops-other-dims
// phifuzz: pipeline = builtin.module(canonicalize)
func.func @main(%t: tensor<4xi32>) -> tensor<2xi32> {
  %r = tensor.extract_slice %t[1] [2] [1] : tensor<4xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}
