// Flattening a memref rebuilds a transfer without its mask.
// Area: other
// Origin: campaign
// Confirmed: The output's `transfer_read` has no mask.
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(flatten-memref)
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = 1
// phifuzz: arg2 = 0
// phifuzz: arg3 = 0
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in flatten-memref: remove vector.transfer_* /xi1>/
module {
  func.func @main(%arg0: memref<1x1x1xi32>, %arg1: i32, %arg2: index, %arg3: index) -> vector<1xi32> {
    %cst = arith.constant dense<false> : vector<1xi1>
    %0 = vector.transfer_read %arg0[%arg3, %arg2, %arg3], %arg1, %cst {in_bounds = [true]} : memref<1x1x1xi32>, vector<1xi32>
    return %0 : vector<1xi32>
  }
}
