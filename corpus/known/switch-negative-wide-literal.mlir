// spirv.Switch prints a negative 64-bit literal without its sign, and its parser refuses so large a
// number.
// Area: gpu
// Origin: campaign
// Confirmed: mlir-opt does not read back what it prints.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = round-trip
// phifuzz: releases = 22
// phifuzz: antidote = round-trip in print saying /integer value too large/: remove spirv.Switch /literals = dense<[^>]*-/
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Int64, Linkage, Shader], []> {
  spirv.func @main(%x: i64) "None" {
    spirv.mlir.selection {
      spirv.Switch %x : i64, [
        default: ^merge,
        -2: ^merge
      ]
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
}
