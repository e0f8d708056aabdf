// The result of a selection in a loop's continue block gets id 0 in the header's OpPhi.
// Area: gpu
// Origin: campaign
// Confirmed: `spirv-val` refuses the binary.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = invalid-spirv
// phifuzz: releases = 22
// phifuzz: antidote = invalid-spirv in serialize saying /Id is N/: remove spirv.mlir.selection|spirv.mlir.loop feeds(spirv.Branch*)
module {
  spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]> attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
    spirv.func @main() "None" {
      %cst1_i32 = spirv.Constant 1 : i32
      %true = spirv.Constant true
      spirv.mlir.loop {
        spirv.Branch ^bb1(%cst1_i32 : i32)
      ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb2
        spirv.BranchConditional %true, ^bb2, ^bb3
      ^bb2:  // pred: ^bb1
        %1 = spirv.mlir.selection -> i32 {
          spirv.BranchConditional %true, ^bb1, ^bb1
        ^bb1:  // 2 preds: ^bb0, ^bb0
          spirv.mlir.merge %cst1_i32 : i32
        }
        spirv.Branch ^bb1(%1 : i32)
      ^bb3:  // pred: ^bb1
        spirv.mlir.merge
      }
      spirv.Return
    }
  }
}
