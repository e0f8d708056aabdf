// The folder of CompositeExtract looks past every insert whose indices differ from its own, also
// one into the part that it extracts.
// Area: gpu
// Origin: campaign
// Confirmed: Both drivers give 0 where the definition gives 1.
// Later: live in 24
// phifuzz: pipeline = builtin.module(spirv.module(canonicalize))
// phifuzz: arg0 = [7]
// phifuzz: expect0 = [1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in * on spirv.CompositeExtract: remove spirv.CompositeInsert /indices = \[[^]]*,/; remove spirv.CompositeExtract /indices = \[[^]]*,/ from(spirv.CompositeInsert)
!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<1 x i32, stride=4> [0])>, StorageBuffer>
!element = !spirv.ptr<i32, StorageBuffer>
!row = !spirv.array<2 x i32>
!rows = !spirv.array<2 x !row>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @out bind(0, 0) : !buffer
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %out = spirv.mlir.addressof @out : !buffer
    %first = spirv.AccessChain %out[%zero, %zero] : !buffer, i32, i32 -> !element
    %one = spirv.Constant 1 : i32
    %row = spirv.CompositeConstruct %zero, %zero : (i32, i32) -> !row
    %old = spirv.CompositeConstruct %row, %row : (!row, !row) -> !rows
    %new = spirv.CompositeInsert %one, %old[1 : i32, 1 : i32] : i32 into !rows
    %changed = spirv.CompositeExtract %new[1 : i32] : !rows
    %r = spirv.CompositeExtract %changed[1 : i32] : !row
    spirv.Store "StorageBuffer" %first, %r : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
