// Distributing a strided slice dies when no dimension of it is distributed.
// Area: gpu
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-warp-distribute{distribute-transfer-write=true propagate-distribution=true}))
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in test-vector-warp-distribute by WarpOp*StridedSlice: remove vector.*_strided_slice in(gpu.warp_execute_on_lane_0)
module {
  func.func @main(%arg0: memref<1x1xf32>, %arg1: vector<1x3xf32>) {
    %c0 = arith.constant 0 : index
    gpu.warp_execute_on_lane_0(%c0)[32] {
      %0 = vector.extract_strided_slice %arg1 {offsets = [0, 2], sizes = [1, 1], strides = [1, 1]} : vector<1x3xf32> to vector<1x1xf32>
      vector.transfer_write %0, %arg0[%c0, %c0] {in_bounds = [true, true]} : vector<1x1xf32>, memref<1x1xf32>
    }
    return
  }
}
