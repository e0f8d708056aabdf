// lavapipe 22.3 rounds the double 1.5 to 1.
// Area: driver
// Origin: campaign
// Confirmed: Mesa 26.2 gives 2.
// phifuzz: pipeline = builtin.module()
// phifuzz: arg0 = [1.5]
// phifuzz: expect0 = [2.0]
// phifuzz: finds = wrong-result
// phifuzz: driver = llvmpipe
// phifuzz: antidote = wrong-result in llvmpipe: remove spirv.GL.RoundEven /f64/
!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<1 x f32, stride=4> [0])>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Float64], []> {
  spirv.GlobalVariable @buffer bind(0, 0) : !buffer
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %buffer = spirv.mlir.addressof @buffer : !buffer
    %place = spirv.AccessChain %buffer[%zero, %zero] : !buffer, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
    %x = spirv.Load "StorageBuffer" %place : f32
    %wide = spirv.FConvert %x : f32 to f64
    %rounded = spirv.GL.RoundEven %wide : f64
    %r = spirv.FConvert %rounded : f64 to f32
    spirv.Store "StorageBuffer" %place, %r : f32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
