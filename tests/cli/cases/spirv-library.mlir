// A module without kernels, whose function MLIR 19 canonicalizes wrongly.
// phifuzz: pipeline = builtin.module(spirv.module(canonicalize))
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @f(%x: i32) -> i32 "None" {
    %a = spirv.Constant 3 : i32
    %b = spirv.Constant 12 : i32
    %r = spirv.UMod %x, %a : i32
    %s = spirv.UMod %r, %b : i32
    spirv.ReturnValue %s : i32
  }
}
