// The source stores poison, so the undefined value that SPIR-V gives is allowed.
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<5xi32, #spirv.storage_class<StorageBuffer>>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %m = arith.constant -1 : i32
      %c0 = arith.constant 0 : index
      %0 = arith.shrsi %m, %m : i32
      memref.store %0, %arg0[%c0] : memref<5xi32, #spirv.storage_class<StorageBuffer>>
      gpu.return
    }
  }
}
