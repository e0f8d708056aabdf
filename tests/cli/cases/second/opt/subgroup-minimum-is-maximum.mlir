// The least of four integers.
// Beside: subgroup-maximumf-drops-nan
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: arg0 = [4, 1, 2, 3]
module attributes {
  gpu.container_module,
  spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, GroupNonUniform, GroupNonUniformArithmetic], [SPV_KHR_storage_buffer_storage_class]>,
    #spirv.resource_limits<subgroup_size = 4>>
} {
  gpu.module @kernels {
    gpu.func @main(%m: memref<8xi32>) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 1, 1]>} {
      %i = gpu.thread_id x
      %x = memref.load %m[%i] : memref<8xi32>
      %r = gpu.subgroup_reduce minsi %x : (i32) -> i32
      memref.store %r, %m[%i] : memref<8xi32>
      gpu.return
    }
  }
}
