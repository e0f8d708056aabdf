// math.powf is expanded to exp(y * log(x)), which is NaN for every negative base.
// Area: other
// Origin: campaign
// Confirmed: mlir-runner gives NaN for (-1)^0, where the definition gives 1.
// Upstream: https://github.com/llvm/llvm-project/pull/193231
// Later: not testable in 24
// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(math-expand-ops)
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = 5d655c03
// phifuzz: antidote = wrong-result in math-expand-ops: excuse math.powf|math.fpowi when $0 < 0
// phifuzz: antidote = wrong-result in math-expand-ops: remove math.powf|math.fpowi /tensor</
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<8xf32>, %arg1: memref<1xf32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %cst = arith.constant -1.000000e+00 : f32
      %c0 = arith.constant 0 : index
      %0 = memref.load %arg0[%c0] : memref<8xf32>
      %1 = math.powf %cst, %0 : f32
      memref.store %1, %arg1[%c0] : memref<1xf32>
      gpu.return
    }
  }
}
