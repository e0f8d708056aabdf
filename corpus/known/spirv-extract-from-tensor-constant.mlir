// The folder of CompositeExtract takes any dense constant for a vector, and looks only at the first
// of several indices.
// Area: gpu
// Origin: hand
// Confirmed: Both drivers give 2 where the definition gives 3.
// Later: live in 24
// phifuzz: pipeline = builtin.module(spirv.module(canonicalize))
// phifuzz: arg0 = [7]
// phifuzz: expect0 = [3]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result|invalid-ir|crash in * on spirv.CompositeExtract: remove spirv.CompositeExtract from(spirv.Constant /tensor/)
!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<1 x i32, stride=4> [0])>, StorageBuffer>
!element = !spirv.ptr<i32, StorageBuffer>
!rows = !spirv.array<2 x !spirv.array<2 x i32>>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @out bind(0, 0) : !buffer
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %out = spirv.mlir.addressof @out : !buffer
    %first = spirv.AccessChain %out[%zero, %zero] : !buffer, i32, i32 -> !element
    %rows = spirv.Constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32> : !rows
    %r = spirv.CompositeExtract %rows[1 : i32, 0 : i32] : !rows
    spirv.Store "StorageBuffer" %first, %r : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// With one index, it gives an element for a whole row.
// phifuzz: pipeline = builtin.module(spirv.module(canonicalize))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
!row = !spirv.array<2 x i32>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @second() -> !row "None" {
    %rows = spirv.Constant dense<1> : tensor<2x2xi32> : !spirv.array<2 x !row>
    %row = spirv.CompositeExtract %rows[1 : i32] : !spirv.array<2 x !row>
    spirv.ReturnValue %row : !row
  }
}
