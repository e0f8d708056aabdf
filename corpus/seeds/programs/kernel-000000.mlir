// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(canonicalize{region-simplify=disabled top-down=false},int-range-optimizations,scf-for-loop-peeling{peel-front=true skip-partial=false},lower-affine,canonicalize,arith-expand,map-memref-spirv-storage-class,gpu.module(convert-func-to-spirv,convert-math-to-spirv,convert-index-to-spirv,convert-ub-to-spirv),convert-gpu-to-spirv,reconcile-unrealized-casts,spirv.module(spirv-lower-abi-attrs,canonicalize{region-simplify=disabled},spirv-update-vce))
// phifuzz: entry = @main
!out_i32 = memref<4xi32, #spirv.storage_class<StorageBuffer>>
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.2, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%in_i32: memref<8xi32, #spirv.storage_class<StorageBuffer>>, %state_i32: memref<4xi32, #spirv.storage_class<StorageBuffer>>, %out_i32: !out_i32) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %v0 = arith.constant 0 : index
      %v1 = memref.load %in_i32[%v0] : memref<8xi32, #spirv.storage_class<StorageBuffer>>
      %v2 = arith.constant 1 : index
      %v3 = memref.load %in_i32[%v2] : memref<8xi32, #spirv.storage_class<StorageBuffer>>
      %v4 = arith.constant dense<[0, 1, 14]> : vector<3xi32>
      %v5 = arith.constant -5 : i32
      %v6 = vector.insert %v5, %v4[0] : i32 into vector<3xi32>
      %v7 = vector.insert %v1, %v6[1] : i32 into vector<3xi32>
      %v8 = vector.insert %v3, %v7[2] : i32 into vector<3xi32>
      %v9 = arith.constant dense<[-6, 1, 13]> : vector<3xi32>
      %v10 = vector.reduction <maxsi>, %v9 : vector<3xi32> into i32
      %v11 = arith.maxui %v8, %v8 : vector<3xi32>
      %v12 = vector.bitcast %v11 : vector<3xi32> to vector<3xi32>
      %v13 = memref.alloc() : memref<1xi32, #spirv.storage_class<Workgroup>>
      memref.store %v10, %v13[%v0] : memref<1xi32, #spirv.storage_class<Workgroup>>
      %v14 = memref.load %v13[%v0] : memref<1xi32, #spirv.storage_class<Workgroup>>
      memref.dealloc %v13 : memref<1xi32, #spirv.storage_class<Workgroup>>
      %v15 = vector.extract %v12[0] : i32 from vector<3xi32>
      memref.store %v15, %out_i32[%v0] : !out_i32
      %v16 = vector.extract %v12[1] : i32 from vector<3xi32>
      memref.store %v16, %out_i32[%v2] : !out_i32
      %v17 = vector.extract %v12[2] : i32 from vector<3xi32>
      %v18 = arith.constant 2 : index
      memref.store %v17, %out_i32[%v18] : !out_i32
      %v19 = arith.constant 3 : index
      memref.store %v14, %out_i32[%v19] : !out_i32
      gpu.return
    }
  }
}
