// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(sccp,cse,fold-memref-alias-ops,lower-affine,arith-expand,gpu.module(convert-func-to-spirv,convert-math-to-spirv,convert-index-to-spirv,convert-ub-to-spirv),convert-gpu-to-spirv,reconcile-unrealized-casts,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: entry = @main
// phifuzz: grid = 2, 1, 1
!out_i32 = memref<8x5xi32>
!out_f32 = memref<8x1xf32>
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%in_i32: memref<8xi32>, %state_i32: memref<8x4xi32>, %in_f32: memref<8xf32>, %counters_i32: memref<7xi32>, %out_i32: !out_i32, %out_f32: !out_f32) kernel attributes {known_block_size = array<i32: 4, 1, 1>, known_grid_size = array<i32: 2, 1, 1>, spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [4, 1, 1]>} {
      %shared = memref.alloc() : memref<4xi32, #spirv.storage_class<Workgroup>>
      %v0 = gpu.thread_id x
      %v1 = gpu.block_id x
      %v2 = arith.constant 2 : index
      %v3 = arith.muli %v0, %v2 : index
      %v4 = arith.addi %v3, %v1 : index
      %v5 = arith.constant 7 : index
      %v6 = arith.andi %v4, %v5 : index
      %v7 = memref.load %in_i32[%v6] : memref<8xi32>
      %v8 = arith.constant 1 : index
      %v9 = memref.load %in_i32[%v8] : memref<8xi32>
      %v10 = memref.load %in_f32[%v6] : memref<8xf32>
      %v11 = memref.load %in_f32[%v8] : memref<8xf32>
      %v12 = arith.constant -2147483647 : i32
      %v13 = arith.maxui %v9, %v12 : i32
      %v14 = arith.constant 3 : index
      %v15 = arith.constant 1 : i32
      %v16 = arith.andi %v13, %v15 : i32
      %v17 = arith.constant 3 : i32
      %v18 = arith.addi %v16, %v17 : i32
      %v19 = arith.index_cast %v18 : i32 to index
      %v20 = arith.constant 4 : index
      %v21 = scf.for %v23 = %v19 to %v20 step %v8 iter_args(%v22 = %v9) -> (i32) {
        %v24, %v25 = arith.addui_extended %v22, %v13 : i32, i1
        %v26 = arith.constant 758449249 : i32
        memref.store %v26, %state_i32[%v4, %v14] : memref<8x4xi32>
        %v27 = memref.load %state_i32[%v4, %v14] : memref<8x4xi32>
        %v28 = arith.index_cast %v23 : index to i32
        %v29 = arith.constant 0 : index
        memref.store %v28, %out_i32[%v4, %v29] : !out_i32
        memref.store %v24, %out_i32[%v4, %v8] : !out_i32
        %v30 = arith.extsi %v25 : i1 to i32
        memref.store %v30, %out_i32[%v4, %v2] : !out_i32
        memref.store %v27, %out_i32[%v4, %v14] : !out_i32
        scf.yield %v9 : i32
      }
      memref.store %v21, %out_i32[%v4, %v20] : !out_i32
      gpu.return
    }
  }
}
