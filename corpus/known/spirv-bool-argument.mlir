// An i1 argument of a kernel becomes a boolean in a storage buffer, where SPIR-V allows none.
// Area: gpu
// Origin: campaign
// Confirmed: `spirv-val` refuses the binary.
// Later: live in 24
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: finds = invalid-spirv
// phifuzz: releases = 16, 19, 22
// phifuzz: id = a878ccee
// phifuzz: antidote = invalid-spirv in * saying /OpTypeBool is stored/: remove gpu.func /function_type = \((.*, )?i1[,)]/
module attributes {
  gpu.container_module,
  spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>,
    #spirv.resource_limits<>>
} {
  gpu.module @kernels {
    gpu.func @main(%flag: i1, %out: memref<1xi32>) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %r = arith.extui %flag : i1 to i32
      memref.store %r, %out[%c0] : memref<1xi32>
      gpu.return
    }
  }
}
