// A subgroup reduction by maximumf or minimumf becomes OpGroupNonUniformFMax or FMin, which pass
// over a NaN where the source propagates it.
// Area: gpu
// Origin: campaign
// Confirmed: Both drivers give 3 where the definition gives NaN.
// Upstream: https://github.com/llvm/llvm-project/pull/73423
// Later: live in 24
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: arg0 = [nan, 1.0, 2.0, 3.0]
// phifuzz: expect0 = [nan, nan, nan, nan]
// phifuzz: finds = wrong-result
// phifuzz: releases = 19, 22
// phifuzz: id = 16943e66
// phifuzz: antidote = wrong-result in *-to-spirv: excuse gpu.subgroup_reduce|gpu.all_reduce /m..imumf/ when $0 != $0
module attributes {
  gpu.container_module,
  spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, GroupNonUniform, GroupNonUniformArithmetic], [SPV_KHR_storage_buffer_storage_class]>,
    #spirv.resource_limits<subgroup_size = 4>>
} {
  gpu.module @kernels {
    gpu.func @main(%values: memref<8xf32>) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 1, 1]>} {
      %i = gpu.thread_id x
      %x = memref.load %values[%i] : memref<8xf32>
      %r = gpu.subgroup_reduce maximumf %x : (f32) -> f32
      memref.store %r, %values[%i] : memref<8xf32>
      gpu.return
    }
  }
}
