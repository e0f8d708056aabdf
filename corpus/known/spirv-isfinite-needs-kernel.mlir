// math.isfinite becomes OpIsFinite, which needs the Kernel capability that no shader has.
// Area: gpu
// Origin: campaign
// Confirmed: `spirv-val` refuses the binary.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(gpu.module(convert-func-to-spirv,convert-math-to-spirv),convert-gpu-to-spirv,spirv.module(spirv-update-vce))
// phifuzz: entry = @main
// phifuzz: finds = invalid-spirv
// phifuzz: releases = 22
// phifuzz: id = 828ce137
// phifuzz: antidote = invalid-spirv in * saying /Opcode IsFinite/: remove spirv.IsFinite|math.isfinite
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    func.func @f0() {
      %cst = arith.constant 1.000000e+00 : f32
      %0 = math.isfinite %cst : f32
      return
    }
    gpu.func @main() kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      gpu.return
    }
  }
}
