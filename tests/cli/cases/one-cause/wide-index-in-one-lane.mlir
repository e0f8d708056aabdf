// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv{use-64bit-index=true})
// phifuzz: entry = @main
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int64, Int64Atomics], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main() kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %thread_id_y = gpu.thread_id  y
      %cst = arith.constant dense<1> : vector<1xindex>
      %0 = vector.insert %thread_id_y, %cst [0] : index into vector<1xindex>
      gpu.return
    }
  }
}
