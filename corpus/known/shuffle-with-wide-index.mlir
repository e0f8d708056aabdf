// With a 64-bit index, the lowering of gpu.shuffle up and down adds the 32-bit offset to a 64-bit
// lane id.
// Area: gpu
// Origin: campaign
// Confirmed: `mlir-opt` alone.
// Later: live in 24
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv{use-64bit-index=true})
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = aa2b19f5
// phifuzz: antidote = invalid-ir in *-to-spirv with /use-64bit-index/: remove gpu.shuffle /up|down/
module attributes {
  gpu.container_module,
  spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, Int64, GroupNonUniform, GroupNonUniformShuffleRelative], [SPV_KHR_storage_buffer_storage_class]>,
    #spirv.resource_limits<subgroup_size = 4>>
} {
  gpu.module @kernels {
    gpu.func @main() kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 1, 1]>} {
      %one = arith.constant 1 : i32
      %width = arith.constant 4 : i32
      %r, %valid = gpu.shuffle down %one, %one, %width : i32
      gpu.return
    }
  }
}
