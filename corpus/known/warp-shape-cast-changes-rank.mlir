// Distributing a shape cast yields a part whose rank is not the source's.
// Area: gpu
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Upstream: https://github.com/llvm/llvm-project/pull/183830
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-warp-distribute{distribute-transfer-write=true},test-vector-warp-distribute{propagate-distribution=true}))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir|crash|wrong-result in test-vector-warp-distribute by WarpOpShapeCast: remove vector.shape_cast in(gpu.warp_execute_on_lane_0)
module {
  func.func @main(%arg0: memref<4x16xf32>, %arg1: vector<64xf32>) {
    %c0 = arith.constant 0 : index
    gpu.warp_execute_on_lane_0(%c0)[32] {
      %0 = vector.shape_cast %arg1 : vector<64xf32> to vector<4x16xf32>
      vector.transfer_write %0, %arg0[%c0, %c0] {in_bounds = [true, true]} : vector<4x16xf32>, memref<4x16xf32>
    }
    return
  }
}
