// spirv-update-vce leaves out Int64Atomics for an atomic on 64 bits, although the target has it.
// Area: gpu
// Origin: campaign
// Confirmed: `spirv-val` refuses the binary.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: finds = invalid-spirv
// phifuzz: releases = 19, 22
// phifuzz: id = 4061075d
// phifuzz: antidote = invalid-spirv in spirv-update-vce saying /atomics require/: remove spirv.Atomic* /i64/
module attributes {
  gpu.container_module,
  spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, Int64, Int64Atomics], [SPV_KHR_storage_buffer_storage_class]>,
    #spirv.resource_limits<>>
} {
  gpu.module @kernels {
    gpu.func @main(%sum: memref<1xi64>) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %one = arith.constant 1 : i64
      %old = memref.atomic_rmw addi %one, %sum[%c0] : (i64, memref<1xi64>) -> i64
      gpu.return
    }
  }
}
