// A cast from index to i1 is lowered as a test for zero, where it should keep the lowest bit.
// Area: gpu
// Origin: campaign
// Confirmed: Both drivers give true for 2 where the definition gives false.
// Later: live in 24
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: entry = @main
// phifuzz: arg0 = [2]
// phifuzz: arg1 = [0]
// phifuzz: expect1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = 29f3493d
// phifuzz: antidote = wrong-result in *-to-spirv: excuse arith.index_cast* /-> \((i1|vector<[0-9]+xi1>)\)/ when $0 u>= 2
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<8xi32>, %arg1: memref<4xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %0 = memref.load %arg0[%c0] : memref<8xi32>
      %1 = arith.index_cast %0 : i32 to index
      %2 = arith.index_cast %1 : index to i1
      %3 = arith.extui %2 : i1 to i32
      memref.store %3, %arg1[%c0] : memref<4xi32>
      gpu.return
    }
  }
}
