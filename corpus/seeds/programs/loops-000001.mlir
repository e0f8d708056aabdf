// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(func.func(convert-affine-for-to-gpu{gpu-block-dims=1 gpu-thread-dims=0}),lower-affine,gpu-launch-sink-index-computations,gpu-kernel-outlining,scf-for-loop-range-folding,canonicalize,gpu.module(test-spirv-entry-point-abi{workgroup-size=1,1,1}),arith-expand,gpu.module(convert-func-to-spirv,convert-math-to-spirv,convert-index-to-spirv,convert-ub-to-spirv),convert-gpu-to-spirv,reconcile-unrealized-casts,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: entry = @main
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  func.func @main(%seed: i32, %scalar: i32, %v0: memref<1x1xi32>, %v16: memref<6x6xi32>, %v17: memref<i32>) {
    %v1 = affine.min affine_map<()[] -> (-2, -2)>()[]
    %v2 = arith.index_cast %v1 : index to i32
    %v3 = arith.constant 1 : i32
    %v4 = arith.shrui %seed, %v3 : i32
    %v5 = arith.constant 3 : i32
    %v6 = arith.andi %v4, %v5 : i32
    %v7 = arith.constant -1 : i32
    %v8 = arith.addi %v6, %v7 : i32
    %v9 = arith.index_cast %v8 : i32 to index
    %v10 = memref.alloc() : memref<6x6xi32>
    affine.for %v11 = 0 to 6 step 1 {
      affine.for %v12 = 0 to 6 step 1 {
        %v13 = affine.load %v0[(symbol(%v1) + 1) + 1, 0] : memref<1x1xi32>
        %v14 = arith.index_cast %v9 : index to i32
        %v15 = arith.addi %v13, %v14 : i32
        affine.store %v15, %v10[%v11, %v12] : memref<6x6xi32>
      }
    }
    memref.copy %v10, %v16 : memref<6x6xi32> to memref<6x6xi32>
    affine.store %v2, %v17[] : memref<i32>
    return
  }
}
