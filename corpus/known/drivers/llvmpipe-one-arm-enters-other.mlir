// lavapipe 22.3 fails to compile a selection in which one arm branches to the first block of the
// other.
// Area: driver
// Origin: campaign
// Confirmed: spirv-val accepts the binary, and Mesa 26.2 compiles it.
// phifuzz: pipeline = builtin.module(spirv.module(canonicalize{region-simplify=aggressive}))
// phifuzz: finds = crash
// phifuzz: driver = llvmpipe
// phifuzz: releases = 22
// phifuzz: antidote = crash in llvmpipe saying /fails to compile/: remove spirv.mlir.selection child(spirv.Branch)
module {
  spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Int64, Shader], [SPV_KHR_storage_buffer_storage_class]> attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
    spirv.func @main() "None" {
      %true = spirv.Constant true
      spirv.mlir.selection {
        spirv.BranchConditional %true, ^bb3, ^bb1
      ^bb1:  // pred: ^bb0
        spirv.Branch ^bb2
      ^bb2:  // pred: ^bb1
        spirv.Branch ^bb4
      ^bb3:  // pred: ^bb0
        spirv.Branch ^bb4
      ^bb4:  // 2 preds: ^bb2, ^bb3
        spirv.mlir.merge
      }
      spirv.Return
    }
    spirv.EntryPoint "GLCompute" @main
    spirv.ExecutionMode @main "LocalSize", 1, 1, 1
  }
}
