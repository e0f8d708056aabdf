// index_cast extends the sign, but its lowering turns true into 1.
// Area: gpu
// Origin: campaign
// Confirmed: Both drivers give 1 where the definition gives -1.
// Later: live in 24
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: expect0 = [-1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = aea044ec
// phifuzz: antidote = wrong-result in *-to-spirv: remove arith.index_cast /: \((i1|vector<[0-9]+xi1>)\)/
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<4xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c1_i32 = arith.constant 1 : i32
      %c0 = arith.constant 0 : index
      %0 = arith.trunci %c1_i32 : i32 to i1
      %1 = arith.index_cast %0 : i1 to index
      %2 = arith.index_cast %1 : index to i32
      memref.store %2, %arg0[%c0] : memref<4xi32>
      gpu.return
    }
  }
}
