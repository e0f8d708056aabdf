// Block merging knows none of SPIR-V's rules. It joins blocks that differ in a pointer, which then
// needs an OpPhi, and blocks of different cases of a switch.
// Area: gpu
// Origin: campaign
// Confirmed: `spirv-val` refuses the binary.
// Later: live in 24
// phifuzz: pipeline = builtin.module(spirv.module(canonicalize{region-simplify=aggressive}))
// phifuzz: finds = invalid-spirv
// phifuzz: releases = 22
// phifuzz: id = 83df7b68
// phifuzz: antidote = invalid-spirv in * by region?simplification: remove spirv.mlir.selection|spirv.mlir.loop
!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<2 x i32, stride=4> [0])>, StorageBuffer>
!element = !spirv.ptr<i32, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @out bind(0, 0) : !buffer
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %out = spirv.mlir.addressof @out : !buffer
    %first = spirv.AccessChain %out[%zero, %zero] : !buffer, i32, i32 -> !element
    %one = spirv.Constant 1 : i32
    %true = spirv.Constant true
    %second = spirv.AccessChain %out[%zero, %one] : !buffer, i32, i32 -> !element
    spirv.mlir.selection {
      spirv.BranchConditional %true, ^then, ^else
    ^then:
      spirv.Store "StorageBuffer" %first, %zero : i32
      spirv.Branch ^merge
    ^else:
      spirv.Store "StorageBuffer" %second, %zero : i32
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
