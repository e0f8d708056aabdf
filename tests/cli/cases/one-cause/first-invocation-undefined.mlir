// phifuzz: pipeline = builtin.module(gpu.module(convert-index-to-spirv),convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: entry = @main
// phifuzz: arg0 = [-1, -29, 0, 0, 0, 0, -2147483648]
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<8xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [2, 1, 1]>} {
      %thread_id_x = gpu.thread_id  x
      %0 = memref.load %arg0[%thread_id_x] : memref<8xi32>
      %c6 = arith.constant 6 : index
      %1 = memref.load %arg0[%c6] : memref<8xi32>
      %c1_i32 = arith.constant 1 : i32
      %2 = index.casts %1 : i32 to index
      %3 = index.casts %c1_i32 : i32 to index
      %4 = index.sub %2, %3
      %5 = index.casts %0 : i32 to index
      %6 = index.ceildivs %4, %5
      gpu.return
    }
  }
}
