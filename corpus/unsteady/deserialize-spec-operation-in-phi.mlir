// To rebuild an OpSpecConstantOp, the deserializer moves the last op of the current block into it.
// For an operand of an OpPhi that is the function's last terminator, and an empty block is left.
// Area: gpu
// Origin: campaign
// Confirmed: `mlir-translate` alone, on a binary that `spirv-val` accepts.
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = 2befbea3
// phifuzz: antidote = crash|round-trip in deserialize: remove spirv.SpecConstantOperation feeds(spirv.Branch*|spirv.Switch)
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.SpecConstant @spec = 2 : i32
  spirv.func @main() "None" {
    %false = spirv.Constant false
    %spec = spirv.mlir.referenceof @spec : i32
    %sum = spirv.SpecConstantOperation wraps "spirv.IAdd"(%spec, %spec) : (i32, i32) -> i32
    spirv.mlir.loop {
      spirv.Branch ^header(%sum : i32)
    ^header(%x: i32):
      spirv.BranchConditional %false, ^continue, ^merge
    ^continue:
      spirv.Branch ^header(%x : i32)
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
