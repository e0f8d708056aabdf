// The first remainder is of the smallest integer, and the second by a negative number.
// Beside: remsi-most-negative
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: arg0 = [-2147483648, 3, 7, -4]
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
      %c2 = arith.constant 2 : index
      %a = memref.load %m[%c2] : memref<8xi32>
      %c3 = arith.constant 3 : index
      %b = memref.load %m[%c3] : memref<8xi32>
      %r = arith.remsi %x, %y : i32
      %s = arith.remsi %a, %b : i32
      memref.store %r, %m[%c0] : memref<8xi32>
      memref.store %s, %m[%c1] : memref<8xi32>
      gpu.return
    }
  }
}
