// The op that a SpecConstantOperation wraps is folded away, and the wrapper then fails to verify.
// Area: gpu
// Origin: campaign
// Confirmed: `mlir-opt` alone.
// Later: live in 24
// phifuzz: pipeline = builtin.module(spirv.module(canonicalize))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 15, 16, 19, 22
// phifuzz: id = 7a2bfcb6
// phifuzz: antidote = invalid-ir|crash in * on spirv.*: remove spirv.SpecConstantOperation
!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<7 x i32, stride=4> [0])>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]> {
  spirv.GlobalVariable @output : !buffer
  spirv.func @main() "None" {
    %output_addr = spirv.mlir.addressof @output : !buffer
    %cst0_i32 = spirv.Constant 0 : i32
    %0 = spirv.AccessChain %output_addr[%cst0_i32, %cst0_i32] : !buffer, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %1 = spirv.SpecConstantOperation wraps "spirv.IMul"(%cst0_i32, %cst0_i32) : (i32, i32) -> i32
    spirv.Store "StorageBuffer" %0, %1 : i32
    spirv.Return
  }
}
