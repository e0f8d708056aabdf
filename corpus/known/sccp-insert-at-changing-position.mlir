// SCCP folds an extract from a vector.insert whose position changes in a loop, as if it kept its
// first value.
// Area: other
// Origin: campaign
// Confirmed: mlir-opt's output stores 2 in every iteration, where the second stores 1.
// Upstream: https://github.com/llvm/llvm-project/pull/213933
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(sccp,convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: entry = @main
// phifuzz: arg0 = [2]
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in sccp: remove vector.insert|vector.extract /static_position = array<i64: -9223372036854775808/
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.2, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<8xi32, #spirv.storage_class<StorageBuffer>>, %arg1: memref<8x8xi32, #spirv.storage_class<StorageBuffer>>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %0 = memref.load %arg0[%c0] : memref<8xi32, #spirv.storage_class<StorageBuffer>>
      %c0_i32 = arith.constant 0 : i32
      %1 = scf.while (%arg2 = %c0_i32) : (i32) -> i32 {
        %2 = arith.cmpi slt, %arg2, %0 : i32
        scf.condition(%2) %arg2 : i32
      } do {
      ^bb0(%arg2: i32):
        %cst = arith.constant dense<2> : vector<2xi8>
        %2 = arith.index_cast %arg2 : i32 to index
        %c1_i8 = arith.constant 1 : i8
        %3 = vector.insert %c1_i8, %cst [%2] : i8 into vector<2xi8>
        %4 = vector.extract %3[1] : i8 from vector<2xi8>
        %5 = arith.extui %4 : i8 to i32
        memref.store %5, %arg1[%c0, %c0] : memref<8x8xi32, #spirv.storage_class<StorageBuffer>>
        %c1_i32 = arith.constant 1 : i32
        %6 = arith.addi %arg2, %c1_i32 : i32
        scf.yield %6 : i32
      }
      gpu.return
    }
  }
}
