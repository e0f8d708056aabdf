// Region simplification erases a construct's merge block when both arms return, and the op then
// fails to verify.
// Area: gpu
// Origin: campaign
// Confirmed: `mlir-opt` alone.
// Later: live in 24
// phifuzz: pipeline = builtin.module(spirv.module(canonicalize))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 15, 16, 19, 22
// phifuzz: id = a8f84f15
// phifuzz: antidote = invalid-ir|crash in * by region?simplification on spirv.mlir.*: remove spirv.mlir.selection|spirv.mlir.loop child(* unreachable)
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @main() "None" {
    %true = spirv.Constant true
    spirv.mlir.selection {
      spirv.BranchConditional %true, ^bb2, ^bb1
    ^bb1:
      spirv.Return
    ^bb2:
      spirv.Return
    ^bb3:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
