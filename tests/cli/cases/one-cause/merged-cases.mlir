// Another pass merges blocks, and breaks another rule.
// phifuzz: pipeline = builtin.module(spirv.module(spirv-webgpu-prepare))
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @main() "None" {
    %true = spirv.Constant true
    %one = spirv.Constant 1 : i32
    spirv.mlir.selection {
      spirv.Switch %one : i32, [default: ^a, 0: ^merge, 1: ^c, 2: ^d]
    ^a:
      spirv.BranchConditional %true, ^b, ^merge
    ^b:
      spirv.Branch ^merge
    ^c:
      spirv.Branch ^d
    ^d:
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----

// One block goes, and one argument comes.
// phifuzz: pipeline = builtin.module(spirv.module(canonicalize{region-simplify=aggressive}))
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.func @main() "None" {
    %true = spirv.Constant true
    %zero = spirv.Constant 0 : i32
    %one = spirv.Constant 1 : i32
    %slot = spirv.Variable : !spirv.ptr<i32, Function>
    spirv.mlir.selection {
      spirv.Switch %one : i32, [default: ^a, 0: ^c]
    ^a:
      spirv.Branch ^b
    ^b:
      spirv.Store "Function" %slot, %zero : i32
      spirv.Branch ^merge
    ^c:
      spirv.BranchConditional %true, ^d, ^merge
    ^d:
      spirv.Store "Function" %slot, %one : i32
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
