// An offset or a factor of the induction variable is moved into the bounds, where it wraps around.
// Area: other
// Origin: campaign
// Confirmed: The output's loop starts at -4, where the source has no trips.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(scf-for-loop-range-folding,convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: entry = @main
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in scf-for-loop-range-folding: remove arith.addi|arith.muli needs(scf.for) from(arith.constant /value = [0-9]{5}|value = 12[4-7] : i8/)
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main() kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c1_i32 = arith.constant 1 : i32
      %c2_i32 = arith.constant 2 : i32
      %c2147483646_i32 = arith.constant 2147483646 : i32
      scf.for %arg0 = %c2_i32 to %c1_i32 step %c1_i32  : i32 {
        %0 = arith.muli %arg0, %c2147483646_i32 : i32
      }
      gpu.return
    }
  }
}
