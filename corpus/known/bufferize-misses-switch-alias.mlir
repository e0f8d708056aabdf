// One-shot bufferization does not know that a block's argument aliases what `cf.switch` passes to
// it, and writes in place into a tensor that is read later.
// Area: other
// Origin: campaign
// Confirmed: By definition: the output of `mlir-opt` scatters into `%arg6` with no copy, and
// returns that.
// Later: live in 24
// phifuzz: pipeline = builtin.module(one-shot-bufferize{bufferize-function-boundaries=true})
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = 1
// phifuzz: arg2 = 0
// phifuzz: arg3 = 1
// phifuzz: arg4 = 0
// phifuzz: arg5 = 0
// phifuzz: arg6 = [1]
// phifuzz: finds = wrong-result
// phifuzz: id = f7343e32
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in one-shot-bufferize: remove * child(cf.switch /tensor</)
module {
  func.func @main(%arg0: tensor<1x1xi32>, %arg1: i32, %arg2: index, %arg3: vector<1x1xi1>, %arg4: vector<1x1xi32>, %arg5: vector<1x1xindex>, %arg6: tensor<1x1xi32>) -> tensor<1x1xi32> {
    %0 = scf.execute_region -> tensor<1x1xi32> {
      cf.switch %arg1 : i32, [
        default: ^bb1,
        1: ^bb2(%arg6 : tensor<1x1xi32>)
      ]
    ^bb1:  // pred: ^bb0
      cf.br ^bb2(%arg0 : tensor<1x1xi32>)
    ^bb2(%2: tensor<1x1xi32>):  // 2 preds: ^bb0, ^bb1
      scf.yield %2 : tensor<1x1xi32>
    }
    %1 = vector.scatter %0[%arg2, %arg2] [%arg5], %arg3, %arg4 : tensor<1x1xi32>, vector<1x1xindex>, vector<1x1xi1>, vector<1x1xi32> -> tensor<1x1xi32>
    return %arg6 : tensor<1x1xi32>
  }
}
