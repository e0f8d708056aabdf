// lavapipe 22.3 gets a signed comparison wrong between a constant and an i32 extended to 64 bits.
// Area: driver
// Origin: campaign
// Confirmed: Mesa 26.2 gets it right.
// phifuzz: pipeline = builtin.module()
// phifuzz: arg0 = [-1]
// phifuzz: expect0 = [0]
// phifuzz: finds = wrong-result
// phifuzz: driver = llvmpipe
// phifuzz: id = 6b692035
// phifuzz: antidote = wrong-result in llvmpipe: remove spirv.S*Than*|spirv.I*Equal|spirv.GL.SM?? /i64/ needs(spirv.SConvert)
!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<1 x i32, stride=4> [0])>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Int64], []> {
  spirv.GlobalVariable @buffer bind(0, 0) : !buffer
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %buffer = spirv.mlir.addressof @buffer : !buffer
    %place = spirv.AccessChain %buffer[%zero, %zero] : !buffer, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %one = spirv.Constant 1 : i32
    %wideZero = spirv.Constant 0 : i64
    %x = spirv.Load "StorageBuffer" %place : i32
    %wide = spirv.SConvert %x : i32 to i64
    %positive = spirv.SGreaterThan %wide, %wideZero : i64
    %r = spirv.Select %positive, %one, %zero : i1, i32
    spirv.Store "StorageBuffer" %place, %r : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
