// For a 1.4 target the entry point lists its buffers, and spirv-update-vce then asks for a version
// that forbids that.
// Area: gpu
// Origin: campaign
// Confirmed: `spirv-val` refuses the binary.
// Later: live in 24
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: entry = @main
// phifuzz: finds = invalid-spirv
// phifuzz: releases = 22
// phifuzz: id = 129b0aab
// phifuzz: antidote = invalid-spirv in * saying /OpEntryPoint interfaces must be/: rewrite /vce<v1\.[4-9]/ to /vce<v1.3/ if * /vce<v1\.[4-9]/
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.4, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<8xi32, #spirv.storage_class<StorageBuffer>>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      gpu.return
    }
  }
}
