// A second fold takes the invalid constant of the first.
// phifuzz: pipeline = builtin.module(canonicalize)
module {
  module {
    func.func @main(%arg0: tensor<?xi32>, %arg1: tensor<?xi32>) -> (tensor<?xi32>, tensor<?xi32>) {
      %0 = arith.xori %arg0, %arg0 : tensor<?xi32>
      %low, %high = arith.mului_extended %0, %arg1 : tensor<?xi32>
      return %0, %high : tensor<?xi32>, tensor<?xi32>
    }
  }
}

// -----
// phifuzz: pipeline = builtin.module(test-math-polynomial-approximation)
module {
  func.func @main(%arg0: tensor<?x1xi32>) -> tensor<?x1xi32> {
    %0 = arith.xori %arg0, %arg0 : tensor<?x1xi32>
    %1 = math.absi %0 : tensor<?x1xi32>
    return %1 : tensor<?x1xi32>
  }
}
