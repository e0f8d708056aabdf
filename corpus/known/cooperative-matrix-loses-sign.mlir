// A product of signed matrices gets no MatrixASignedComponents or MatrixBSignedComponents operand.
// Area: gpu
// Origin: campaign
// Confirmed: SPV_KHR_cooperative_matrix takes components for unsigned without those operands,
// whatever their type.
// Upstream: https://github.com/llvm/llvm-project/pull/197932
// Later: fixed in 24
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv)
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = [1]
// phifuzz: arg2 = [-1]
// phifuzz: arg3 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = f462b972
// phifuzz: antidote = wrong-result in *-to-spirv: remove gpu.subgroup_mma_compute /xsi8/
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.6, [Shader, CooperativeMatrixKHR, Int8, StorageBuffer8BitAccess], [SPV_KHR_cooperative_matrix]>, #spirv.resource_limits<subgroup_size = 8>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<2x10xi32>, %arg1: memref<1x2xi8>, %arg2: memref<1x2xi8>, %arg3: memref<2x10xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %0 = gpu.subgroup_mma_load_matrix %arg0[%c0, %c0] {leadDimension = 18 : index} : memref<2x10xi32> -> !gpu.mma_matrix<2x2xi32, "COp">
      %1 = gpu.subgroup_mma_load_matrix %arg1[%c0, %c0] {leadDimension = 2 : index} : memref<1x2xi8> -> !gpu.mma_matrix<2x2xsi8, "AOp">
      %2 = gpu.subgroup_mma_load_matrix %arg2[%c0, %c0] {leadDimension = 2 : index} : memref<1x2xi8> -> !gpu.mma_matrix<2x2xsi8, "BOp">
      %3 = gpu.subgroup_mma_compute %1, %2, %0 : !gpu.mma_matrix<2x2xsi8, "AOp">, !gpu.mma_matrix<2x2xsi8, "BOp"> -> !gpu.mma_matrix<2x2xi32, "COp">
      gpu.subgroup_mma_store_matrix %3, %arg3[%c0, %c0] {leadDimension = 18 : index} : !gpu.mma_matrix<2x2xi32, "COp">, memref<2x10xi32>
      gpu.return
    }
  }
}
