// Narrowing takes `gpu.subgroup_broadcast` for elementwise, and narrows its lane too, which must be
// an i32.
// Area: gpu
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(arith-int-range-narrowing{int-bitwidths-supported=8,16,32})
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: id = 7b4d4dfb
// phifuzz: releases = 22
// phifuzz: antidote = invalid-ir in arith-int-range-narrowing by NarrowElementwise: veto gpu.subgroup_broadcast
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<1x1xi32>) kernel {
      %c0 = arith.constant 0 : index
      %c1_i32 = arith.constant 1 : i32
      %0 = gpu.subgroup_broadcast %c1_i32,  specific_lane %c1_i32 : i32
      memref.store %0, %arg0[%c0, %c0] : memref<1x1xi32>
      gpu.return
    }
  }
}
