// The expansions of index.ceildivs to SPIR-V and to LLVM negate a negative dividend, which overflows for the smallest one.
// Area: gpu
// Origin: campaign
// Confirmed: Both drivers give 1073741824 where the definition gives -1073741824.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(gpu.module(convert-index-to-spirv),convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: entry = @main
// phifuzz: arg0 = [-2147483648]
// phifuzz: arg1 = [0]
// phifuzz: expect1 = [-1073741824]
// phifuzz: finds = wrong-result
// phifuzz: releases = 19, 22
// phifuzz: id = ff1c2c7a
// phifuzz: antidote = wrong-result in *-to-spirv: excuse index.ceildivs when $0 == min or $0 == 2147483647 and $1 == -1
// phifuzz: antidote = wrong-result in * by ConvertIndexCeilDivS: excuse index.ceildivs when $0 == min or $0 == -9223372036854775808 or $0 == 2147483647 and $1 == -1 or $0 == 9223372036854775807 and $1 == -1
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<8xi32, #spirv.storage_class<StorageBuffer>>, %arg1: memref<3xi32, #spirv.storage_class<StorageBuffer>>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c2_i32 = arith.constant 2 : i32
      %c0 = arith.constant 0 : index
      %0 = memref.load %arg0[%c0] : memref<8xi32, #spirv.storage_class<StorageBuffer>>
      %1 = index.casts %0 : i32 to index
      %2 = index.casts %c2_i32 : i32 to index
      %3 = index.ceildivs %1, %2
      %4 = index.casts %3 : index to i32
      memref.store %4, %arg1[%c0] : memref<3xi32, #spirv.storage_class<StorageBuffer>>
      gpu.return
    }
  }
}

// -----

// phifuzz: pipeline = builtin.module(convert-index-to-llvm,convert-func-to-llvm,reconcile-unrealized-casts)
// phifuzz: entry = @main
// phifuzz: arg0 = [-9223372036854775808]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
func.func @main(%n: index) -> index {
  %c2 = index.constant 2
  %0 = index.ceildivs %n, %c2
  return %0 : index
}
