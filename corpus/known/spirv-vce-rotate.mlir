// spirv-update-vce lists the capability of a subgroup rotation, and not the extension that this
// capability needs.
// Area: gpu
// Origin: campaign
// Confirmed: `spirv-val` refuses the binary.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: finds = invalid-spirv
// phifuzz: releases = 22
// phifuzz: id = faadd261
// phifuzz: antidote = invalid-spirv in spirv-update-vce saying /RotateKHR/: remove spirv.GroupNonUniformRotateKHR
module attributes {
  gpu.container_module,
  spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, GroupNonUniform, GroupNonUniformRotateKHR], [SPV_KHR_storage_buffer_storage_class, SPV_KHR_subgroup_rotate]>,
    #spirv.resource_limits<subgroup_size = 4>>
} {
  gpu.module @kernels {
    gpu.func @main() kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 1, 1]>} {
      %one = arith.constant 1 : i32
      %r, %valid = gpu.rotate %one, 1, 4 : i32
      gpu.return
    }
  }
}
