// With three cases, the validator misreads a 64-bit switch in another way.
// phifuzz: pipeline = builtin.module()
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Int64], []> {
  spirv.func @main() "None" {
    %one = spirv.Constant 1 : i64
    spirv.mlir.selection {
      spirv.Switch %one : i64, [default: ^merge, 0: ^merge, 1: ^merge, 2: ^merge]
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
