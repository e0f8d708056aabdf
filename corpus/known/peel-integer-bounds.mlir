// Peeling computes the split point with affine.apply, which takes only index bounds.
// phifuzz: pipeline = builtin.module(scf-for-loop-peeling)
// phifuzz: entry = @main
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<8xi32>, %arg1: memref<6xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %0 = memref.load %arg0[%c0] : memref<8xi32>
      scf.for %arg2 = %0 to %0 step %0  : i32 {
        memref.store %0, %arg1[%c0] : memref<6xi32>
      }
      gpu.return
    }
  }
}
