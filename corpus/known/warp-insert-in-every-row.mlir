// Distributing the insert of a row makes every lane insert, also those that hold another row.
// Area: gpu
// Origin: campaign
// Confirmed: The output inserts without a condition on the lane.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-warp-distribute{distribute-transfer-write=true propagate-distribution=true}))
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in test-vector-warp-distribute by WarpOpInsert: remove vector.insert in(gpu.warp_execute_on_lane_0)
module {
  func.func @main(%arg0: memref<2x16xf32>, %arg1: vector<2x16xf32>) {
    %c1 = arith.constant 1 : index
    %c32 = arith.constant 32 : index
    gpu.launch blocks(%arg2, %arg3, %arg4) in (%arg8 = %c1, %arg9 = %c1, %arg10 = %c1) threads(%arg5, %arg6, %arg7) in (%arg11 = %c32, %arg12 = %c1, %arg13 = %c1) {
      gpu.warp_execute_on_lane_0(%arg5)[32] {
        %cst = arith.constant dense<1.000000e+00> : vector<16xf32>
        %0 = vector.insert %cst, %arg1 [0] : vector<16xf32> into vector<2x16xf32>
        %c0 = arith.constant 0 : index
        vector.transfer_write %0, %arg0[%c0, %c0] {in_bounds = [true, true]} : vector<2x16xf32>, memref<2x16xf32>
      }
      gpu.terminator
    }
    return
  }
}
