// The serializer writes one word for each literal of a switch, also when the selector has 64 bits.
// Area: gpu
// Origin: campaign
// Confirmed: `spirv-val` refuses the binary.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = invalid-spirv
// phifuzz: releases = 22
// phifuzz: id = be65b74a
// phifuzz: antidote = invalid-spirv in serialize saying /64-bit selector/: remove spirv.Switch /: \([su]?i64/
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Int64, Shader], []> {
  spirv.func @main() "None" {
    %cst0_i64 = spirv.Constant 0 : i64
    spirv.mlir.selection {
      spirv.Switch %cst0_i64 : i64, [
        default: ^bb1,
        0: ^bb1
      ]
    ^bb1:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
