// Distributing an insert at a position that is not constant dies.
// Area: gpu
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-warp-distribute{distribute-transfer-write=true propagate-distribution=true}))
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in test-vector-warp-distribute by WarpOpInsert: remove vector.insert in(gpu.warp_execute_on_lane_0)
module {
  func.func @main(%arg0: memref<16x2xi32>, %arg1: vector<16x2xi32>) {
    %c0 = arith.constant 0 : index
    gpu.warp_execute_on_lane_0(%c0)[32] {
      %c1_i32 = arith.constant 1 : i32
      %0 = vector.insert %c1_i32, %arg1 [%c0, 1] : i32 into vector<16x2xi32>
      vector.transfer_write %0, %arg0[%c0, %c0] {in_bounds = [true, true]} : vector<16x2xi32>, memref<16x2xi32>
    }
    return
  }
}
