// lavapipe 22.3 takes the absolute value of INT_MIN to be positive, and drops a second one after a
// shift.
// Area: driver
// Origin: campaign
// Confirmed: Mesa 26.2 gets it right.
// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(gpu.module(convert-math-to-spirv),convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: entry = @main
// phifuzz: arg0 = [-2147483648, 3, -2147483648, -7, -2147483648, -3, -2147483648, 3]
// phifuzz: arg1 = [-99, -99, -99, -99]
// phifuzz: finds = wrong-result
// phifuzz: driver = llvmpipe
// phifuzz: id = e992a810
// phifuzz: antidote = wrong-result in llvmpipe: excuse spirv.GL.SAbs when $0 == min
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<8xi32, #spirv.storage_class<StorageBuffer>>, %arg1: memref<4xi32, #spirv.storage_class<StorageBuffer>>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %0 = memref.load %arg0[%c0] : memref<8xi32, #spirv.storage_class<StorageBuffer>>
      %cst = arith.constant dense<1> : vector<2xi32>
      %1 = vector.insert %0, %cst [1] : i32 into vector<2xi32>
      %2 = math.absi %1 : vector<2xi32>
      %3 = arith.shrsi %2, %cst : vector<2xi32>
      %4 = math.absi %3 : vector<2xi32>
      %5 = vector.extract %4[1] : i32 from vector<2xi32>
      memref.store %5, %arg1[%c0] : memref<4xi32, #spirv.storage_class<StorageBuffer>>
      gpu.return
    }
  }
}
