// When a selection's header holds another construct, the serializer writes OpSelectionMerge before
// that construct and not before the header's branch.
// Area: gpu
// Origin: campaign
// Confirmed: `spirv-val` refuses the binary.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = invalid-spirv
// phifuzz: releases = 15, 16, 19, 22
// phifuzz: id = f1f13528
// phifuzz: antidote = invalid-spirv in serialize saying /OpSelectionMerge must immediately precede/: remove spirv.mlir.loop|spirv.mlir.selection parent(spirv.mlir.selection) before(spirv.BranchConditional|spirv.Switch)
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @main() "None" {
    %true = spirv.Constant true
    spirv.mlir.selection {
      spirv.mlir.selection {
        spirv.BranchConditional %true, ^bb1, ^bb1
      ^bb1:
        spirv.mlir.merge
      }
      spirv.BranchConditional %true, ^bb1, ^bb1
    ^bb1:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
