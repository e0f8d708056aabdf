// Functions in a spirv.module may hold only spirv ops, but the verifier does not look into their
// nested regions.
// Area: gpu
// Origin: campaign
// Confirmed: `mlir-opt` alone accepts it.
// Later: live in 24
// phifuzz: pipeline = builtin.module()
// phifuzz: invalid = an op of another dialect in a SPIR-V function
// phifuzz: finds = accepts-invalid
// phifuzz: releases = 15, 16, 19, 22
// phifuzz: id = 1e5471f4
// phifuzz: antidote = accepts-invalid in verify saying /op of another dialect/: remove arith.* in(spirv.mlir.*)
spirv.module Logical GLSL450 {
  spirv.func @f() "None" {
    spirv.mlir.selection {
      %k = arith.constant 0 : i32
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
}
