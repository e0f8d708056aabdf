// One-shot bufferization does not know that the result of an `scf.index_switch` aliases what it
// yields, and writes in place into a tensor that is read through it later.
// Area: other
// Origin: campaign
// Confirmed: By definition: the output of `mlir-opt` scatters into `%arg0` with no copy, and
// returns a view of that.
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})
// phifuzz: entry = @main
// phifuzz: arg1 = 0
// phifuzz: arg2 = 0
// phifuzz: finds = wrong-result
// phifuzz: id = 2177b544
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in one-shot-bufferize showing wrong-number: remove scf.index_switch /-> \(.*tensor</
module {
  func.func @main(%arg0: tensor<1x1xi32>, %arg1: index, %arg2: index, %arg3: vector<1x1xi32>, %arg4: vector<1x1xi32>) -> tensor<1x1x1x1xi32> {
    %cst = arith.constant dense<true> : vector<1x1xi1>
    %expanded = tensor.expand_shape %arg0 [[0, 1], [2, 3]] output_shape [1, 1, 1, 1] : tensor<1x1xi32> into tensor<1x1x1x1xi32>
    %0 = scf.index_switch %arg1 -> tensor<1x1x1x1xi32> 
    case 1 {
      scf.yield %expanded : tensor<1x1x1x1xi32>
    }
    default {
      scf.yield %expanded : tensor<1x1x1x1xi32>
    }
    %1 = vector.scatter %arg0[%arg1, %arg2] [%arg4], %cst, %arg3 : tensor<1x1xi32>, vector<1x1xi32>, vector<1x1xi1>, vector<1x1xi32> -> tensor<1x1xi32>
    return %0 : tensor<1x1x1x1xi32>
  }
}
