// spirv-update-vce ignores the extension that the NoSignedWrap decoration needs.
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-update-vce))
// phifuzz: entry = @main
// phifuzz: finds = invalid-spirv
// phifuzz: releases = 22
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.6, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<8xi32, #spirv.storage_class<StorageBuffer>>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %0 = memref.load %arg0[%c0] : memref<8xi32, #spirv.storage_class<StorageBuffer>>
      %1 = arith.addi %0, %0 overflow<nsw, nuw> : i32
      gpu.return
    }
  }
}
