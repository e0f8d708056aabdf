// Deserializing nested selections gives one the control hint of another.
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = round-trip
// phifuzz: releases = 22
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @main() "None" {
    %true = spirv.Constant true
    spirv.mlir.selection control(Flatten) {
      spirv.BranchConditional %true, ^bb1, ^bb2
    ^bb1:
      spirv.mlir.selection {
        spirv.BranchConditional %true, ^bb2, ^bb1
      ^bb1:
        spirv.mlir.selection control(Flatten) {
          spirv.BranchConditional %true, ^bb1, ^bb1
        ^bb1:
          spirv.mlir.merge
        }
        spirv.Branch ^bb2
      ^bb2:
        spirv.mlir.merge
      }
      spirv.Branch ^bb2
    ^bb2:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
