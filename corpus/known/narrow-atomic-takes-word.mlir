// Emulated i8 and i16 elements are packed into words, but memref.atomic_rmw takes the element's
// index for that of a word, and updates that whole word.
// Area: gpu
// Origin: campaign
// Confirmed: Both drivers change byte 4 where the definition changes byte 1.
// Upstream: https://github.com/llvm/llvm-project/pull/179831
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: arg0 = [0, 1, 2, 3, 4, 5, 6, 7]
// phifuzz: expect0 = [0, 6, 2, 3, 4, 5, 6, 7]
// phifuzz: finds = wrong-result
// phifuzz: releases = 19, 22
// phifuzz: id = 09d60b52
// phifuzz: antidote = wrong-result|invalid-ir in *-to-spirv: remove memref.atomic_rmw /i(8|16)[,>)]/
module attributes {
  gpu.container_module,
  spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>,
    #spirv.resource_limits<>>
} {
  gpu.module @kernels {
    gpu.func @main(%bytes: memref<8xi8>) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c1 = arith.constant 1 : index
      %five = arith.constant 5 : i8
      %old = memref.atomic_rmw addi %five, %bytes[%c1] : (i8, memref<8xi8>) -> i8
      gpu.return
    }
  }
}
