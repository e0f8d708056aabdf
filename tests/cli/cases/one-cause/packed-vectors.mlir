// A store of a vector forgets that its elements are packed.
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv)
// phifuzz: arg0 = [-1]
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%m: memref<8xi8>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c1 = arith.constant 1 : index
      %v = arith.constant dense<1> : vector<1xi8>
      vector.store %v, %m[%c1] : memref<8xi8>, vector<1xi8>
      gpu.return
    }
  }
}
