// With i16 emulated in 32 bits, the carry of a sum and the high half of a product are taken from the containers.
// Area: gpu
// Origin: campaign
// Confirmed: Both drivers give no carry for 1 + 65535 where the definition gives one.
// Later: live in 24
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: entry = @main
// phifuzz: arg0 = [-1]
// phifuzz: arg1 = [0]
// phifuzz: expect1 = [-1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 19, 22
// phifuzz: id = ba8fb590
// phifuzz: antidote = wrong-result in *-to-spirv: rewrite /vce<(v1\.[0-9]), \[/ to /vce<\1, [Int8, Int16, / if arith.addui_extended /i(8|16)[,>)]/
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<4x4xi32, #spirv.storage_class<StorageBuffer>>, %arg1: memref<4x3xi32, #spirv.storage_class<StorageBuffer>>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c1_i16 = arith.constant 1 : i16
      %0 = memref.load %arg0[%c0, %c0] : memref<4x4xi32, #spirv.storage_class<StorageBuffer>>
      %1 = arith.trunci %0 : i32 to i16
      %sum, %overflow = arith.addui_extended %c1_i16, %1 : i16, i1
      %2 = arith.extsi %overflow : i1 to i32
      memref.store %2, %arg1[%c0, %c0] : memref<4x3xi32, #spirv.storage_class<StorageBuffer>>
      gpu.return
    }
  }
}

// -----

// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: entry = @main
// phifuzz: arg0 = [-1]
// phifuzz: arg1 = [0]
// phifuzz: expect1 = [-1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 19, 22
// phifuzz: antidote = wrong-result in *-to-spirv: rewrite /vce<(v1\.[0-9]), \[/ to /vce<\1, [Int8, Int16, / if arith.mul?i_extended /i(8|16)[,>)]/
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<8xi32>, %arg1: memref<8x3xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c1_i16 = arith.constant 1 : i16
      %0 = memref.load %arg0[%c0] : memref<8xi32>
      %1 = arith.trunci %0 : i32 to i16
      %low, %high = arith.mulsi_extended %c1_i16, %1 : i16
      %2 = arith.extsi %high : i16 to i32
      memref.store %2, %arg1[%c0, %c0] : memref<8x3xi32>
      gpu.return
    }
  }
}
