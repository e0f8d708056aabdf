// index.rems becomes OpSRem, which Vulkan leaves undefined for a negative operand.
// Area: gpu
// Origin: campaign
// Confirmed: By specification: without `maintenance8`, Vulkan leaves `OpSRem` undefined if an
// operand is negative. Both drivers happen to give the right number.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(gpu.module(convert-index-to-spirv),convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: expect0 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 19, 22
// phifuzz: id = 163c404a
// phifuzz: antidote = wrong-result in *-to-spirv: excuse index.rems when $0 < 0 or $1 < 0
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<2xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c-1_i32 = arith.constant -1 : i32
      %c0 = arith.constant 0 : index
      %0 = index.casts %c-1_i32 : i32 to index
      %1 = index.rems %0, %0
      %2 = index.casts %1 : index to i32
      memref.store %2, %arg0[%c0] : memref<2xi32>
      gpu.return
    }
  }
}
