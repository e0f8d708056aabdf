// Distributing an extract uses its dynamic position outside the warp op that computes it.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-warp-distribute{distribute-transfer-write=true},test-vector-warp-distribute{propagate-distribution=true}))
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: id = da42413a
// phifuzz: releases = 22
// phifuzz: antidote = crash|invalid-ir in test-vector-warp-distribute by WarpOpExtract saying /does not dominate/: remove vector.extract /index/ in(gpu.warp_execute_on_lane_0)
module {
  func.func @main(%arg0: index, %arg1: memref<1xi32>, %arg2: vector<1x32xi32>) {
    gpu.warp_execute_on_lane_0(%arg0)[32] {
      %0 = arith.remui %arg0, %arg0 : index
      %1 = vector.extract %arg2[%0, 31] : i32 from vector<1x32xi32>
      %2 = vector.broadcast %1 : i32 to vector<1xi32>
      vector.transfer_write %2, %arg1[%arg0] {in_bounds = [true]} : vector<1xi32>, memref<1xi32>
    }
    return
  }
}
