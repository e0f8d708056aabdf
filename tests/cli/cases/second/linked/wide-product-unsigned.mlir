// The high half of a negative product.
// Beside: narrow-addui-extended
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: arg0 = [-1, 2]
module attributes {
  gpu.container_module,
  spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>,
    #spirv.resource_limits<>>
} {
  gpu.module @kernels {
    gpu.func @main(%m: memref<8xi32>) kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %x = memref.load %m[%c0] : memref<8xi32>
      %c1 = arith.constant 1 : index
      %y = memref.load %m[%c1] : memref<8xi32>
      %low, %high = arith.mulsi_extended %x, %y : i32
      memref.store %high, %m[%c0] : memref<8xi32>
      gpu.return
    }
  }
}
