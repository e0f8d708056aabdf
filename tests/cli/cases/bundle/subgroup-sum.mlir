// Its results depend on the size of a subgroup.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, GroupNonUniformArithmetic], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%data: memref<16xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [16, 1, 1]>} {
      %id = gpu.thread_id x
      %x = memref.load %data[%id] : memref<16xi32>
      %sum = gpu.subgroup_reduce add %x : (i32) -> i32
      memref.store %sum, %data[%id] : memref<16xi32>
      gpu.return
    }
  }
}
