// The bug of ../known/spirv-extract-from-tensor-constant.mlir, under another id.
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
