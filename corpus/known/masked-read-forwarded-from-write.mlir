// A transfer's read of what was just written is folded to the written vector, although a
// `vector.mask` around one of them turns lanes off.
// Area: other
// Origin: campaign
// Confirmed: The output returns the written vector.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-linalg-transform-patterns{test-fold-into-pack-and-unpack}))
// phifuzz: entry = @main
// phifuzz: arg0 = 0
// phifuzz: arg1 = 1
// phifuzz: arg2 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * by fold on vector.transfer_read: remove vector.mask
// phifuzz: antidote = wrong-result in * by fold on vector.*: remove vector.mask child(vector.transfer_read from0(vector.transfer_write))
module {
  func.func @main(%arg0: index, %arg1: vector<1x1x1xi32>, %arg2: tensor<1x1x1xi32>) -> vector<1x1x1xi32> {
    %cst = arith.constant dense<false> : vector<1x1x1xi1>
    %0 = vector.transfer_write %arg1, %arg2[%arg0, %arg0, %arg0] {in_bounds = [true, true, true]} : vector<1x1x1xi32>, tensor<1x1x1xi32>
    %c0_i32 = arith.constant 0 : i32
    %1 = vector.mask %cst { vector.transfer_read %0[%arg0, %arg0, %arg0], %c0_i32 {in_bounds = [true, true, true]} : tensor<1x1x1xi32>, vector<1x1x1xi32> } : vector<1x1x1xi1> -> vector<1x1x1xi32>
    return %1 : vector<1x1x1xi32>
  }
}
