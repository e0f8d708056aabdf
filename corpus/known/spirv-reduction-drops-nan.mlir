// A vector.reduction to a float maximum or minimum becomes the FMax or FMin of GLSL, which may give
// either operand for a NaN. The source says which.
// Area: gpu
// Origin: campaign
// Confirmed: By specification: the output of mlir-opt uses FMax, and GLSL.std.450 leaves open which
// operand that gives for a NaN.
// Upstream: https://github.com/llvm/llvm-project/pull/69053
// Later: live in 24
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: entry = @main
// phifuzz: arg0 = [0xffc00000]
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in *-to-spirv: excuse vector.reduction /m..(imum|num)f/ when $0 != $0 or $1 != $1
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<8xf32>, %arg1: memref<2xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %cst = arith.constant dense<1.000000e+00> : vector<2xf32>
      %0 = memref.load %arg0[%c0] : memref<8xf32>
      %1 = vector.reduction <maximumf>, %cst, %0 : vector<2xf32> into f32
      %cst_0 = arith.constant -1.000000e+00 : f32
      %2 = arith.cmpf ogt, %1, %cst_0 : f32
      %3 = arith.extui %2 : i1 to i32
      memref.store %3, %arg1[%c0] : memref<2xi32>
      gpu.return
    }
  }
}
