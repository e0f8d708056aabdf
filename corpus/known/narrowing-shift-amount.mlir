// Narrowing checks that operands and result fit the narrow type, but not that a shift amount stays
// below its width.
// phifuzz: pipeline = builtin.module(arith-int-range-narrowing{int-bitwidths-supported=16,32})
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<10xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c1_i32 = arith.constant 1 : i32
      %c2147483647_i32 = arith.constant 2147483647 : i32
      %c31_i32 = arith.constant 31 : i32
      %0 = arith.andi %c2147483647_i32, %c31_i32 : i32
      %1 = arith.shrsi %c1_i32, %0 : i32
      memref.store %1, %arg0[%c0] : memref<10xi32>
      gpu.return
    }
  }
}
