// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(arith-expand,gpu.module(convert-func-to-spirv,convert-math-to-spirv,convert-index-to-spirv,convert-ub-to-spirv),convert-gpu-to-spirv,reconcile-unrealized-casts,spirv.module(spirv-lower-abi-attrs,spirv-rewrite-inserts,spirv-update-vce))
// phifuzz: entry = @main
!out_i32 = memref<1xi32>
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.5, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%in_i32: memref<8xi32>, %state_i32: memref<4xi32>, %out_i32: !out_i32) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %v0 = arith.constant 0 : index
      %v1 = memref.load %in_i32[%v0] : memref<8xi32>
      %v2 = arith.constant 1 : index
      %v3 = memref.load %in_i32[%v2] : memref<8xi32>
      %v4 = arith.constant dense<2147483647> : vector<3xi32>
      %v5 = arith.constant -2147483647 : i32
      %v6 = vector.insert %v5, %v4[0] : i32 into vector<3xi32>
      %v7 = arith.index_cast %v1 : i32 to index
      %v8 = arith.constant 6 : index
      %v9 = arith.index_cast %v7 : index to i32
      %v10 = arith.index_cast %v8 : index to i32
      %v11 = index.casts %v9 : i32 to index
      %v12 = index.casts %v10 : i32 to index
      %v13 = index.add %v11, %v12
      %v14 = index.casts %v13 : index to i32
      memref.store %v14, %out_i32[%v0] : !out_i32
      gpu.return
    }
  }
}
