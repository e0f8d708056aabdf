// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv)
// phifuzz: entry = @main
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<4xi8, #spirv.storage_class<StorageBuffer>>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %0 = vector.load %arg0[%c0] : memref<4xi8, #spirv.storage_class<StorageBuffer>>, vector<1xi8>
      gpu.return
    }
  }
}
