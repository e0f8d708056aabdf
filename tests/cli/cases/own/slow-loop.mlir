// The emulated i16 bound makes the inner loop take 65,000 more trips, which change no result.
// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(gpu.module(convert-func-to-spirv,convert-math-to-spirv,convert-index-to-spirv,convert-ub-to-spirv),convert-gpu-to-spirv,reconcile-unrealized-casts,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: entry = @main
!out_i32 = memref<3xi32, #spirv.storage_class<StorageBuffer>>
!out_f32 = memref<10xf32, #spirv.storage_class<StorageBuffer>>
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%in_i32: memref<8xi32, #spirv.storage_class<StorageBuffer>>, %in_i1: memref<8xi1, #spirv.storage_class<StorageBuffer>>, %state_i1: memref<4xi1, #spirv.storage_class<StorageBuffer>>, %in_f32: memref<8xf32, #spirv.storage_class<StorageBuffer>>, %in_i16: memref<8xi16, #spirv.storage_class<StorageBuffer>>, %state_i16: memref<4xi16, #spirv.storage_class<StorageBuffer>>, %out_i32: !out_i32, %out_f32: !out_f32) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %v0 = arith.constant 0 : index
      %v1 = memref.load %in_i32[%v0] : memref<8xi32, #spirv.storage_class<StorageBuffer>>
      %v2 = arith.constant 1 : index
      %v3 = memref.load %in_i32[%v2] : memref<8xi32, #spirv.storage_class<StorageBuffer>>
      %v4 = memref.load %in_i1[%v0] : memref<8xi1, #spirv.storage_class<StorageBuffer>>
      %v5 = memref.load %in_i1[%v2] : memref<8xi1, #spirv.storage_class<StorageBuffer>>
      %v6 = memref.load %in_f32[%v0] : memref<8xf32, #spirv.storage_class<StorageBuffer>>
      %v7 = memref.load %in_f32[%v2] : memref<8xf32, #spirv.storage_class<StorageBuffer>>
      %v8 = memref.load %in_i16[%v0] : memref<8xi16, #spirv.storage_class<StorageBuffer>>
      %v9 = memref.load %in_i16[%v2] : memref<8xi16, #spirv.storage_class<StorageBuffer>>
      %v10 = arith.constant 3 : i32
      %v11 = arith.andi %v3, %v10 : i32
      %v12 = arith.constant 0 : i32
      %v13 = arith.sitofp %v1 : i32 to f32
      %v14, %v15, %v16 = scf.while (%v17 = %v12, %v18 = %v6, %v19 = %v13) : (i32, f32, f32) -> (i32, f32, f32) {
        %v23 = arith.constant 4 : i16
        %v24 = arith.ori %v9, %v23 : i16
        %v25 = arith.constant 7 : i32
        %v26 = arith.andi %v17, %v25 : i32
        %v27 = arith.index_cast %v26 : i32 to index
        %v28 = memref.load %in_f32[%v27] : memref<8xf32, #spirv.storage_class<StorageBuffer>>
        %v29 = arith.negf %v18 : f32
        %v30 = arith.extsi %v24 : i16 to i32
        %v31 = memref.load %out_i32[%v0] : !out_i32
        %v32 = arith.constant 31 : i32
        %v33 = arith.muli %v31, %v32 : i32
        %v34 = arith.addi %v33, %v30 : i32
        memref.store %v34, %out_i32[%v0] : !out_i32
        memref.store %v28, %out_f32[%v0] : !out_f32
        memref.store %v29, %out_f32[%v2] : !out_f32
        %v35 = arith.cmpi ult, %v17, %v11 : i32
        scf.condition(%v35) %v17, %v19, %v19 : i32, f32, f32
      } do {
      ^b36(%v20: i32, %v21: f32, %v22: f32):
        %v37 = arith.constant -6 : i16
        %v38 = arith.constant 1 : i16
        %v39 = arith.constant -5 : i32
        %v40 = arith.maxsi %v20, %v39 : i32
        %v41 = arith.constant -4 : i32
        %v42 = arith.minsi %v40, %v41 : i32
        %v43 = arith.trunci %v42 : i32 to i16
        %v44 = arith.constant 0x7FC00000 : f32
        %v45, %v46, %v47 = scf.for %v51 = %v37 to %v43 step %v38 iter_args(%v48 = %v21, %v49 = %v13, %v50 = %v44) -> (f32, f32, f32) : i16 {
          %v52 = arith.sitofp %v20 : i32 to f32
          %v53 = arith.extui %v51 : i16 to i32
          memref.store %v53, %out_i32[%v2] : !out_i32
          %v54 = arith.constant 2 : index
          memref.store %v48, %out_f32[%v54] : !out_f32
          %v55 = arith.constant 3 : index
          memref.store %v49, %out_f32[%v55] : !out_f32
          %v56 = arith.constant 4 : index
          memref.store %v50, %out_f32[%v56] : !out_f32
          scf.yield %v52, %v22, %v50 : f32, f32, f32
        }
        %v57 = arith.bitcast %v1 : i32 to f32
        %v58 = arith.bitcast %v3 : i32 to f32
        %v59 = arith.constant 1 : i32
        %v60 = arith.addi %v20, %v59 : i32
        %v61 = arith.constant 5 : index
        memref.store %v45, %out_f32[%v61] : !out_f32
        %v62 = arith.constant 6 : index
        memref.store %v46, %out_f32[%v62] : !out_f32
        %v63 = arith.constant 7 : index
        memref.store %v47, %out_f32[%v63] : !out_f32
        scf.yield %v60, %v57, %v58 : i32, f32, f32
      }
      %v64 = arith.constant 2 : index
      memref.store %v14, %out_i32[%v64] : !out_i32
      %v65 = arith.constant 8 : index
      memref.store %v15, %out_f32[%v65] : !out_f32
      %v66 = arith.constant 9 : index
      memref.store %v16, %out_f32[%v66] : !out_f32
      gpu.return
    }
  }
}
