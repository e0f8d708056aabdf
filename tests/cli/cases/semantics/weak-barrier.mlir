// gpu.barrier orders all memory, and is lowered for workgroup memory alone.
// Exchange through a storage buffer.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<subgroup_size = 4>>} {
  gpu.module @kernels {
    gpu.func @main(%a: memref<64xi32>, %b: memref<64xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [64, 1, 1]>} {
      %id = gpu.thread_id x
      %c63 = arith.constant 63 : index
      %v = arith.index_cast %id : index to i32
      memref.store %v, %a[%id] : memref<64xi32>
      gpu.barrier
      %o = arith.subi %c63, %id : index
      %w = memref.load %a[%o] : memref<64xi32>
      memref.store %w, %b[%id] : memref<64xi32>
      gpu.return
    }
  }
}
