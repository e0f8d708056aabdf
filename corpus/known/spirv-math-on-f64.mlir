// The math patterns also match f64, which GLSL's trigonometric, exponential and logarithmic
// functions do not take.
// Area: gpu
// Origin: campaign
// Confirmed: `mlir-opt` alone.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(gpu.module(convert-math-to-spirv))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = e60806a9
// phifuzz: antidote = invalid-ir in *-to-spirv saying /must be N\/N-bit float/: remove math.* /f64/
module attributes {
  gpu.container_module,
  spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, Float64], [SPV_KHR_storage_buffer_storage_class]>,
    #spirv.resource_limits<>>
} {
  gpu.module @kernels {
    gpu.func @main() kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %one = arith.constant 1.0 : f64
      %r = math.atan %one : f64
      gpu.return
    }
  }
}
