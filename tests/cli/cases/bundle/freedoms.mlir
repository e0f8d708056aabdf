// No two drivers need give the same bits: an inexact function, and a shift that may be too wide.
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, GroupNonUniformArithmetic], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%floats: memref<16xf32>, %words: memref<16xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [16, 1, 1]>} {
      %id = gpu.thread_id x
      %x = memref.load %floats[%id] : memref<16xf32>
      %power = math.exp %x : f32
      memref.store %power, %floats[%id] : memref<16xf32>
      %n = memref.load %words[%id] : memref<16xi32>
      %shifted = arith.shli %n, %n : i32
      memref.store %shifted, %words[%id] : memref<16xi32>
      gpu.return
    }
  }
}
