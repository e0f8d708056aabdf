// spirv.Switch prints an operand such as %0#1 for its default target, and its parser refuses that.
// Area: gpu
// Origin: campaign
// Confirmed: `mlir-opt` alone: it cannot read its own output.
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = round-trip
// phifuzz: releases = 22
// phifuzz: id = b69506c9
// phifuzz: antidote = round-trip in print saying /spirv.Switch: result number/: remove spirv.Switch from(* /-> \(.*,/)
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @main() "None" {
    %true = spirv.Constant true
    %cst0_i32 = spirv.Constant 0 : i32
    %first, %second = spirv.mlir.selection -> i32, i32 {
      spirv.BranchConditional %true, ^bb1, ^bb1
    ^bb1:
      spirv.mlir.merge %cst0_i32, %cst0_i32 : i32, i32
    }
    spirv.mlir.selection {
      spirv.Switch %second : i32, [
        default: ^bb1(%second : i32),
        0: ^bb2
      ]
    ^bb1(%1: i32):
      spirv.Branch ^bb2
    ^bb2:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
