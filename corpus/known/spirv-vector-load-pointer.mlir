// vector.load is lowered through a bitcast of the pointer, which logical addressing forbids.
// Area: gpu
// Origin: campaign
// Confirmed: `spirv-val` refuses the binary.
// Upstream: https://github.com/llvm/llvm-project/issues/213192
// Later: live in 24
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-update-vce))
// phifuzz: entry = @main
// phifuzz: finds = invalid-spirv
// phifuzz: releases = 19, 22
// phifuzz: id = 730e432b
// phifuzz: antidote = invalid-spirv in * saying /logical pointer/: remove vector.load|vector.store
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.1, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<8xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %0 = vector.load %arg0[%c0] : memref<8xi32>, vector<4xi32>
      gpu.return
    }
  }
}
