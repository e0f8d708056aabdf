// To join two unsigned remainders the canonicalizer divides one modulus by the other, and does not
// check for zero.
// Area: gpu
// Origin: mutant
// Confirmed: `mlir-opt` alone.
// Upstream: https://github.com/llvm/llvm-project/pull/203513
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(spirv.module(canonicalize))
// phifuzz: finds = crash
// phifuzz: releases = 19, 22
// phifuzz: id = 218d6c35
// phifuzz: antidote = crash in * by UModSimplification: veto spirv.UMod from0(spirv.UMod)
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {
  spirv.func @f(%x: i32) -> i32 "None" {
    %two = spirv.Constant 2 : i32
    %zero = spirv.Constant 0 : i32
    %inner = spirv.UMod %x, %two : i32
    %outer = spirv.UMod %inner, %zero : i32
    spirv.ReturnValue %outer : i32
  }
}
