// spirv-canonicalize-gl turns two selects into a clamp, which is undefined when the lower bound
// exceeds the upper.
// Area: gpu
// Origin: campaign
// Confirmed: By specification: GLSL.std.450 leaves `SClamp` undefined if the minimum exceeds the
// maximum. Both drivers happen to give the right number.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(spirv.module(spirv-canonicalize-gl))
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: expect0 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 16, 19, 22
// phifuzz: id = ce4d9309
// phifuzz: antidote = wrong-result in * by ConvertComparisonIntoClamp* showing undefined-value|undefined-behaviour: veto spirv.Select
!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<4 x i32, stride=4> [0])>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]> {
  spirv.GlobalVariable @input bind(0, 0) : !buffer
  spirv.func @main() "None" {
    %cst1_i32 = spirv.Constant 1 : i32
    %input_addr = spirv.mlir.addressof @input : !buffer
    %cst0_i32 = spirv.Constant 0 : i32
    %0 = spirv.AccessChain %input_addr[%cst0_i32, %cst0_i32] : !buffer, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %1 = spirv.SLessThanEqual %cst1_i32, %cst1_i32 : i32
    %2 = spirv.Select %1, %cst1_i32, %cst1_i32 : i1, i32
    %3 = spirv.SLessThanEqual %2, %cst0_i32 : i32
    %4 = spirv.Select %3, %2, %cst0_i32 : i1, i32
    spirv.Store "StorageBuffer" %0, %4 : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
