// Range folding multiplies the step of a loop by a factor that is not positive.
// phifuzz: pipeline = builtin.module(scf-for-loop-range-folding)
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main() kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      scf.for %arg0 = %c0 to %c1 step %c1 {
        %0 = arith.muli %arg0, %c0 : index
      }
      gpu.return
    }
  }
}
