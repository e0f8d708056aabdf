// Tests rename the kernel, to ask the mock GPU for a fault.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, GroupNonUniformArithmetic], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%data: memref<4xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 1, 1]>} {
      %id = gpu.thread_id x
      %x = memref.load %data[%id] : memref<4xi32>
      %square = arith.muli %x, %x : i32
      memref.store %square, %data[%id] : memref<4xi32>
      gpu.return
    }
  }
}
