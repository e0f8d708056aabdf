// On a target that can store i16 but not compute with it, memref.store writes the 32-bit container
// through a pointer to i16, without narrowing it.
// Area: gpu
// Origin: campaign
// Confirmed: `mlir-opt` alone.
// Later: live in 24
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv)
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 15, 16, 19, 22
// phifuzz: id = 387735a1
// phifuzz: antidote = invalid-ir in *-to-spirv saying /result type and pointer type/: remove memref.store /i(8|16)[,>)]/
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, StorageBuffer16BitAccess], [SPV_KHR_storage_buffer_storage_class, SPV_KHR_16bit_storage]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<4xi16, #spirv.storage_class<StorageBuffer>>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c1_i16 = arith.constant 1 : i16
      memref.store %c1_i16, %arg0[%c0] : memref<4xi16, #spirv.storage_class<StorageBuffer>>
      gpu.return
    }
  }
}
