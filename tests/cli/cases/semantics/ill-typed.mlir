// Each of these verifies, and means nothing.
// phifuzz: pipeline = builtin.module(cse)
func.func @insert(%t: tensor<1xi1>, %v: vector<1xi1>) -> vector<1xi1> {
  %r = vector.insert %t, %v [0] : tensor<1xi1> into vector<1xi1>
  return %r : vector<1xi1>
}

// -----

// phifuzz: pipeline = builtin.module(cse)
func.func @scatter(%s: tensor<1xi32>, %d: tensor<?xi32>, %i: tensor<1xi32>) -> tensor<1xf32> {
  %r = tensor.scatter %s into %d[%i] scatter_dims([0]) unique
      : (tensor<1xi32>, tensor<?xi32>, tensor<1xi32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
