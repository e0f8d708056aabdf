// The emulation of a wide shift shifts a half by its whole width when the amount is zero, and that
// poison reaches the result.
// phifuzz: pipeline = builtin.module(arith-emulate-wide-int)
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<3xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0_i32 = arith.constant 0 : i32
      %c1_i64 = arith.constant 1 : i64
      %c0 = arith.constant 0 : index
      %0 = arith.extui %c0_i32 : i32 to i64
      %1 = arith.shrui %c1_i64, %0 : i64
      %2 = arith.trunci %1 : i64 to i32
      memref.store %2, %arg0[%c0] : memref<3xi32>
      gpu.return
    }
  }
}
