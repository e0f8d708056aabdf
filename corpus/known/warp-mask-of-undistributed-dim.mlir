// Distributing a `create_mask` dies when its vector has fewer elements than the warp has lanes.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-warp-distribute{distribute-transfer-write=true},test-vector-warp-distribute{propagate-distribution=true}))
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: id = 04800ad2
// phifuzz: releases = 22
// phifuzz: antidote = crash in test-vector-warp-distribute by WarpOpCreateMask*: remove vector.create_mask in(gpu.warp_execute_on_lane_0)
module {
  func.func @main(%arg0: index, %arg1: memref<1xi1>) {
    gpu.warp_execute_on_lane_0(%arg0)[32] {
      %0 = vector.create_mask %arg0, %arg0 : vector<1x1xi1>
      %1 = vector.extract %0[%arg0, %arg0] : i1 from vector<1x1xi1>
      %2 = vector.broadcast %1 : i1 to vector<1xi1>
      vector.transfer_write %2, %arg1[%arg0] {in_bounds = [true]} : vector<1xi1>, memref<1xi1>
    }
    return
  }
}
