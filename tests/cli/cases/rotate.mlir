// Each lane takes the value of the next.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, GroupNonUniform, GroupNonUniformRotateKHR], [SPV_KHR_storage_buffer_storage_class, SPV_KHR_subgroup_rotate]>, #spirv.resource_limits<subgroup_size = 4>>} {
  gpu.module @kernels {
    gpu.func @main(%data: memref<8xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>} {
      %id = gpu.thread_id x
      %x = memref.load %data[%id] : memref<8xi32>
      %next, %valid = gpu.rotate %x, 1, 4 : i32
      memref.store %next, %data[%id] : memref<8xi32>
      gpu.return
    }
  }
}
