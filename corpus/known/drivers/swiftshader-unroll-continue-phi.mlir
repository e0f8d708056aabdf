// SwiftShader dies on a loop to unroll whose continue block has an OpPhi.
// Area: driver
// Origin: campaign
// Confirmed: `spirv-opt -O` of SPIRV-Tools 2023.1 crashes on it too.
// phifuzz: pipeline = builtin.module()
// phifuzz: arg0 = [7]
// phifuzz: expect0 = [1]
// phifuzz: finds = crash
// phifuzz: driver = SwiftShader
// phifuzz: id = 48286f53
// phifuzz: antidote = crash in SwiftShader: rewrite /loop_control<Unroll>/ to /loop_control<None>/ if spirv.mlir.loop /<Unroll/
!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<1 x i32, stride=4> [0])>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @buffer bind(0, 0) : !buffer
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %buffer = spirv.mlir.addressof @buffer : !buffer
    %place = spirv.AccessChain %buffer[%zero, %zero] : !buffer, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %one = spirv.Constant 1 : i32
    %two = spirv.Constant 2 : i32
    spirv.mlir.loop control(Unroll) {
      spirv.Branch ^header(%zero : i32)
    ^header(%i: i32):
      %more = spirv.SLessThan %i, %two : i32
      spirv.BranchConditional %more, ^continue(%i : i32), ^merge
    ^continue(%copy: i32):
      spirv.Store "StorageBuffer" %place, %copy : i32
      %next = spirv.IAdd %i, %one : i32
      spirv.Branch ^header(%next : i32)
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
