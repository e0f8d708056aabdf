// PoCL 7 cannot compile OpIAddCarry.
// Area: driver
// Origin: campaign
// Confirmed: clBuildProgram fails on a binary that spirv-val accepts.
// phifuzz: pipeline = builtin.module()
// phifuzz: entry = @main
// phifuzz: driver = PoCL
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = 839f018a
// phifuzz: antidote = crash in PoCL saying /fails to compile/: remove spirv.IAddCarry|spirv.ISubBorrow|spirv.UMulExtended|spirv.SMulExtended|arith.addui_extended|arith.mul?i_extended
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Kernel, Int8], []>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    spirv.module @__spv__kernels Physical64 OpenCL requires #spirv.vce<v1.0, [Int64, Int8, Kernel, Addresses], []> {
      spirv.func @main() "None" attributes {workgroup_attributions = 0 : i64} {
        %cst1_i8 = spirv.Constant 1 : i8
        %0 = spirv.IAddCarry %cst1_i8, %cst1_i8 : !spirv.struct<(i8, i8)>
        spirv.Return
      }
      spirv.EntryPoint "Kernel" @main
    }
  }
}
