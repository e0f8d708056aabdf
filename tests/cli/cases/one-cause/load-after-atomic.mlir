// An innocent load reads what a misplaced atomic has changed.
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: arg0 = [0, 1]
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%m: memref<4xi16>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %one = arith.constant 1 : i16
      %old = memref.atomic_rmw andi %one, %m[%c0] : (i16, memref<4xi16>) -> i16
      %x = memref.load %m[%c1] : memref<4xi16>
      %r = arith.extui %x : i16 to i32
      gpu.return
    }
  }
}
