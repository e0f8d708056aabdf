// Distributing a `create_mask` of rank 0 makes one without its operand.
// Area: gpu
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-warp-distribute{distribute-transfer-write=true},test-vector-warp-distribute{propagate-distribution=true}))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in test-vector-warp-distribute by WarpOpCreateMask*: remove vector.*_mask /vector<i1>/
module {
  func.func @main(%arg0: memref<i1>) {
    %c0 = arith.constant 0 : index
    gpu.warp_execute_on_lane_0(%c0)[32] {
      %0 = vector.create_mask %c0 : vector<i1>
      vector.transfer_write %0, %arg0[] : vector<i1>, memref<i1>
    }
    return
  }
}
