// lavapipe 22.3 loses an atomic update in a loop that only some invocations enter.
// Area: driver
// Origin: campaign
// Confirmed: Mesa 26.2 gets it right.
// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: entry = @main
// phifuzz: arg0 = [7, -2147483648, 1, -2147483648, 2, -2147483648, 7, -2147483648]
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: driver = llvmpipe
// phifuzz: id = f1e9f3f4
// phifuzz: antidote = wrong-result in llvmpipe: remove spirv.Atomic* in(spirv.mlir.loop)
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<8xi32, #spirv.storage_class<StorageBuffer>>, %arg1: memref<16x4xi1, #spirv.storage_class<StorageBuffer>>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [2, 2, 2]>} {
      %true = arith.constant true
      %thread_id_z = gpu.thread_id  z
      %thread_id_y = gpu.thread_id  y
      %c2 = arith.constant 2 : index
      %thread_id_x = gpu.thread_id  x
      %0 = arith.addi %thread_id_y, %thread_id_x : index
      %1 = memref.load %arg0[%0] : memref<8xi32, #spirv.storage_class<StorageBuffer>>
      %2 = arith.index_cast %1 : i32 to index
      scf.for %arg2 = %c2 to %2 step %c2 {
        memref.store %true, %arg1[%0, %thread_id_z] : memref<16x4xi1, #spirv.storage_class<StorageBuffer>>
      }
      gpu.return
    }
  }
}
