// phifuzz: pipeline = builtin.module(scf-for-loop-range-folding,canonicalize)
// phifuzz: entry = @main
// phifuzz: arg0 = [1]
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<4x13xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c0_i32 = arith.constant 0 : i32
      %c1_i32 = arith.constant 1 : i32
      %c-1_i32 = arith.constant -1 : i32
      scf.for unsigned %arg1 = %c0_i32 to %c1_i32 step %c1_i32  : i32 {
        %0 = arith.muli %arg1, %c-1_i32 : i32
        memref.store %0, %arg0[%c0, %c0] : memref<4x13xi32>
      }
      gpu.return
    }
  }
}
