// phifuzz: pipeline = builtin.module(gpu.module(convert-tensor-to-spirv,convert-scf-to-spirv,convert-cf-to-spirv))
// phifuzz: entry = @main
// phifuzz: arg0 = [2]
// phifuzz: arg1 = [-668006906225063263]
// phifuzz: arg2 = [0]
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.1, [Shader, Int64, Int64Atomics], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<8xi16, #spirv.storage_class<StorageBuffer>>, %arg1: memref<8xi64, #spirv.storage_class<StorageBuffer>>, %arg2: memref<3xi32, #spirv.storage_class<StorageBuffer>>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %0 = memref.load %arg0[%c0] : memref<8xi16, #spirv.storage_class<StorageBuffer>>
      %1 = memref.load %arg1[%c0] : memref<8xi64, #spirv.storage_class<StorageBuffer>>
      %2 = arith.trunci %1 : i64 to i16
      %3 = arith.remsi %2, %0 : i16
      %4 = arith.extui %3 : i16 to i32
      memref.store %4, %arg2[%c0] : memref<3xi32, #spirv.storage_class<StorageBuffer>>
      gpu.return
    }
  }
}
