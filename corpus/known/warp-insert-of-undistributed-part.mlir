// Distributing an insert gives the inserted vector a part that the lanes of a warp cannot hold.
// Area: gpu
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(test-vector-warp-distribute{distribute-transfer-write=true},test-vector-warp-distribute{propagate-distribution=true}))
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in test-vector-warp-distribute by WarpOpInsert: remove vector.insert in(gpu.warp_execute_on_lane_0)
module {
  func.func @main(%arg0: memref<1x2x16xf32>, %arg1: vector<1x2x16xf32>) {
    %c0 = arith.constant 0 : index
    gpu.warp_execute_on_lane_0(%c0)[32] {
      %cst = arith.constant dense<[[2.000000e+00, 1.17549435E-38, 0x7F800000, -3.40282347E+38, 2.500000e-01, 5.000000e-01, 1.000000e+00, -7.500000e-01, 0x7FC00000, -1.000000e+00, -1.000000e+00, 2.000000e+00, 1.17549435E-38, 0.000000e+00, -2.000000e+00, 2.000000e+00], [0xCDFFFFFF, 5.000000e-01, -2.14748365E+9, 5.000000e-01, 9.500000e+00, 2.000000e+00, -1.97580634E+9, -2.500000e-01, 0.000000e+00, 5.000000e-01, 0.000000e+00, -0.000000e+00, -9.500000e+00, 1.000000e+00, 1.025000e+03, -8.000000e+00]]> : vector<2x16xf32>
      %0 = vector.insert %cst, %arg1 [0] : vector<2x16xf32> into vector<1x2x16xf32>
      vector.transfer_write %0, %arg0[%c0, %c0, %c0] {in_bounds = [true, true, true]} : vector<1x2x16xf32>, memref<1x2x16xf32>
    }
    return
  }
}
