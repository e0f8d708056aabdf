// lavapipe gets the same comparison when a kernel is lowered.
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: arg0 = [-2147483648]
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int64], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%m: memref<2xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %x = memref.load %m[%c0] : memref<2xi32>
      %w = arith.extsi %x : i32 to i64
      %one = arith.constant 1 : i64
      %more = arith.cmpi sgt, %w, %one : i64
      %max = arith.select %more, %w, %one : i64
      %r = arith.trunci %max : i64 to i32
      memref.store %r, %m[%c0] : memref<2xi32>
      gpu.return
    }
  }
}
