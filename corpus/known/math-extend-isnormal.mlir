// math.isnormal of an f16 is computed on its extension to f32, where a subnormal f16 is normal.
// Area: other
// Origin: campaign
// Confirmed: By definition: 2^-24 is subnormal in f16, and the output of `mlir-opt` tests it as an
// f32.
// Later: not testable in 24
// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(math-extend-to-supported-types)
// phifuzz: entry = @main
// phifuzz: arg0 = [5.9604645e-08]
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = f93aff12
// phifuzz: antidote = wrong-result in math-extend-to-supported-types: remove math.isnormal
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Float16], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<8xf16>, %arg1: memref<5xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %0 = memref.load %arg0[%c0] : memref<8xf16>
      %1 = math.isnormal %0 : f16
      %2 = arith.extui %1 : i1 to i32
      memref.store %2, %arg1[%c0] : memref<5xi32>
      gpu.return
    }
  }
}
