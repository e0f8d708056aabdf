// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(arith-expand,gpu.module(convert-func-to-spirv,convert-vector-to-spirv,convert-math-to-spirv,convert-index-to-spirv,convert-ub-to-spirv),convert-gpu-to-spirv,reconcile-unrealized-casts,spirv.module(spirv-lower-abi-attrs,spirv-canonicalize-gl,spirv-update-vce))
// phifuzz: entry = @main
!out_i32 = memref<8x1xi32, #spirv.storage_class<StorageBuffer>>
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.4, [Shader, Int16, StorageBuffer16BitAccess, GroupNonUniform, GroupNonUniformArithmetic, GroupNonUniformShuffle, GroupNonUniformShuffleRelative, GroupNonUniformClustered, GroupNonUniformRotateKHR], [SPV_KHR_storage_buffer_storage_class, SPV_KHR_16bit_storage, SPV_KHR_subgroup_rotate]>, #spirv.resource_limits<subgroup_size = 4>>} {
  gpu.module @kernels {
    gpu.func @main(%in_i32: memref<8xi32, #spirv.storage_class<StorageBuffer>>, %in_i16: memref<8xi16, #spirv.storage_class<StorageBuffer>>, %state_i16: memref<8x4xi16, #spirv.storage_class<StorageBuffer>>, %out_i32: !out_i32) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 1, 2]>} {
      %shared = memref.alloc() : memref<8xi32, #spirv.storage_class<Workgroup>>
      %v0 = gpu.thread_id z
      %v1 = gpu.thread_id x
      %v2 = arith.constant 4 : index
      %v3 = arith.muli %v0, %v2 : index
      %v4 = arith.addi %v3, %v1 : index
      %v5 = arith.constant 7 : index
      %v6 = arith.andi %v4, %v5 : index
      %v7 = memref.load %in_i32[%v6] : memref<8xi32, #spirv.storage_class<StorageBuffer>>
      %v8 = arith.constant 1 : index
      %v9 = memref.load %in_i32[%v8] : memref<8xi32, #spirv.storage_class<StorageBuffer>>
      %v10 = memref.load %in_i16[%v6] : memref<8xi16, #spirv.storage_class<StorageBuffer>>
      %v11 = memref.load %in_i16[%v8] : memref<8xi16, #spirv.storage_class<StorageBuffer>>
      %v12 = arith.constant dense<1> : vector<2xi16>
      %v13 = arith.constant 2 : i32
      %v14 = arith.constant 4 : i32
      %v15, %v16 = gpu.shuffle xor %v7, %v13, %v14 : i32
      %v17 = arith.select %v16, %v15, %v7 : i32
      %v18 = arith.constant 1 : i32
      %v19, %v20 = gpu.shuffle up %v17, %v18, %v14 : i32
      %v21 = arith.select %v20, %v19, %v17 : i32
      %v22 = arith.constant 0 : index
      memref.store %v21, %out_i32[%v4, %v22] : !out_i32
      gpu.return
    }
  }
}
