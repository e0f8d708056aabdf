// spirv-canonicalize-gl turns two selects into a clamp, which may give a bound for a NaN where the
// selects pass it on.
// Area: gpu
// Origin: campaign
// Confirmed: llvmpipe gives 1.0 where the selects give NaN. GLSL.std.450 leaves open which operand
// FClamp gives for a NaN.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-canonicalize-gl,spirv-update-vce))
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = [0xfff8000000000000]
// phifuzz: arg2 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in spirv-canonicalize-gl showing undecided-value|wrong-number: excuse spirv.FOrdLessThan* when $0 != $0 or $1 != $1
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Float64], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<8xi1>, %arg1: memref<4xf64>, %arg2: memref<2xf64>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %cst = arith.constant 1.000000e+00 : f64
      %0 = memref.load %arg1[%c0] : memref<4xf64>
      %1 = arith.cmpf ole, %0, %cst : f64
      %2 = arith.select %1, %cst, %0 : f64
      %3 = arith.cmpf ole, %2, %0 : f64
      %4 = arith.select %3, %2, %0 : f64
      memref.store %4, %arg2[%c0] : memref<2xf64>
      gpu.return
    }
  }
}
