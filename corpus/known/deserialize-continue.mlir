// Deserializing a loop whose body may branch straight to the continue block leaves that block out
// of its place, and the result fails to verify.
// Area: gpu
// Origin: campaign
// Confirmed: `mlir-translate` alone, there and back.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = round-trip
// phifuzz: releases = 22
// phifuzz: id = 40d37d92
// phifuzz: antidote = round-trip in deserialize saying /loop continue block/: remove spirv.mlir.loop
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @main() "None" {
    %false = spirv.Constant false
    spirv.mlir.loop {
      spirv.Branch ^bb1
    ^bb1:
      spirv.BranchConditional %false, ^bb2, ^bb5
    ^bb2:
      spirv.BranchConditional %false, ^bb4, ^bb3
    ^bb3:
      spirv.Branch ^bb4
    ^bb4:
      spirv.Branch ^bb1
    ^bb5:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
