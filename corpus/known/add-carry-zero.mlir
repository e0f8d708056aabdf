// The canonicalization of IAddCarry(x, 0) puts x in the carry and 0 in the sum.
// Area: gpu
// Origin: campaign
// Confirmed: Both drivers give a carry of 1 where the definition gives 0.
// Later: live in 24
// phifuzz: pipeline = builtin.module(spirv.module(canonicalize))
// phifuzz: entry = @main
// phifuzz: arg1 = [0]
// phifuzz: expect1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 19, 22
// phifuzz: id = 79fe5a5e
// phifuzz: antidote = wrong-result in * by IAddCarryFold: veto spirv.IAddCarry from(spirv.Constant /value = (0 |dense<0>)/)
!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<5 x i32, stride=4> [0])>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]> {
  spirv.GlobalVariable @output bind(0, 1) : !buffer
  spirv.func @main() "None" {
    %cst0_i32 = spirv.Constant 0 : i32
    %cst1_i32 = spirv.Constant 1 : i32
    %output_addr = spirv.mlir.addressof @output : !buffer
    %0 = spirv.AccessChain %output_addr[%cst0_i32, %cst0_i32] : !buffer, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %1 = spirv.IAddCarry %cst1_i32, %cst0_i32 : !spirv.struct<(i32, i32)>
    %2 = spirv.CompositeExtract %1[1 : i32] : !spirv.struct<(i32, i32)>
    spirv.Store "StorageBuffer" %0, %2 : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
