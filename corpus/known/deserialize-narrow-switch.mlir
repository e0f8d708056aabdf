// The deserializer misreads the literals of a switch on a 16-bit selector: 0 and 1 come back as 0
// and 0.
// Area: gpu
// Origin: campaign
// Confirmed: `mlir-translate` alone, there and back.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = round-trip
// phifuzz: releases = 22
// phifuzz: id = ba581f84
// phifuzz: antidote = round-trip in deserialize saying /keeps its literals/: remove spirv.Switch /: \([su]?i(8|16)/
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Int16, Shader], []> {
  spirv.func @main() "None" {
    %cst0_i16 = spirv.Constant 0 : i16
    spirv.mlir.selection {
      spirv.Switch %cst0_i16 : i16, [
        default: ^bb1,
        0: ^bb1,
        1: ^bb1
      ]
    ^bb1:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
