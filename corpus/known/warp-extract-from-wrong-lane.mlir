// Distributing the extract or insert of a scalar rounds the number of its lane up, so element 59 of 64 comes
// from lane 30.
// Area: gpu
// Origin: campaign
// Confirmed: The output shuffles from lane 30, which holds elements 60 and 61.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-warp-distribute{distribute-transfer-write=true},test-vector-warp-distribute{propagate-distribution=true}))
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in test-vector-warp-distribute by WarpOpExtractScalar|WarpOpInsertScalar: remove vector.extract|vector.insert in(gpu.warp_execute_on_lane_0)
module {
  func.func @main(%arg0: memref<1xf32>, %arg1: vector<64xf32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c32 = arith.constant 32 : index
    gpu.launch blocks(%arg2, %arg3, %arg4) in (%arg8 = %c1, %arg9 = %c1, %arg10 = %c1) threads(%arg5, %arg6, %arg7) in (%arg11 = %c32, %arg12 = %c1, %arg13 = %c1) {
      gpu.warp_execute_on_lane_0(%arg5)[32] {
        %0 = vector.extract %arg1[59] : f32 from vector<64xf32>
        %1 = vector.broadcast %0 : f32 to vector<1xf32>
        vector.transfer_write %1, %arg0[%c0] {in_bounds = [true]} : vector<1xf32>, memref<1xf32>
      }
      gpu.terminator
    }
    return
  }
}
