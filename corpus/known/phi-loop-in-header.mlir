// The serializer splits a header that holds another construct in two, but the nested loop's OpPhi
// still names the first half as its parent.
// Area: gpu
// Origin: campaign
// Confirmed: `spirv-val` refuses the binary.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = invalid-spirv
// phifuzz: releases = 15, 16, 19, 22
// phifuzz: id = 51c0960a
// phifuzz: antidote = invalid-spirv in serialize saying /construct's header/: remove spirv.mlir.loop|spirv.mlir.selection parent(spirv.mlir.*)
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @main() "None" {
    %true = spirv.Constant true
    %cst0_i32 = spirv.Constant 0 : i32
    spirv.mlir.loop control(Unroll) {
      spirv.Branch ^bb1
    ^bb1:
      spirv.mlir.loop control(Unroll) {
        spirv.Branch ^bb1(%cst0_i32 : i32)
      ^bb1(%0: i32):
        spirv.BranchConditional %true, ^bb2, ^bb3
      ^bb2:
        spirv.Branch ^bb1(%0 : i32)
      ^bb3:
        spirv.mlir.merge
      }
      spirv.BranchConditional %true, ^bb2, ^bb3
    ^bb2:
      spirv.Branch ^bb1
    ^bb3:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
