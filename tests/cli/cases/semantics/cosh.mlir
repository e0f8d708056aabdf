// Vulkan defines cosh through exp, and exp(89) overflows.
// phifuzz: pipeline = builtin.module()
// phifuzz: arg0 = [89.0]
!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<4 x f32, stride=4> [0])>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @buffer bind(0, 0) : !buffer
  spirv.func @main() "None" {
    %c0 = spirv.Constant 0 : i32
    %c1 = spirv.Constant 1 : i32
    %c2 = spirv.Constant 2 : i32
    %c3 = spirv.Constant 3 : i32
    %buffer = spirv.mlir.addressof @buffer : !buffer
    %p0 = spirv.AccessChain %buffer[%c0, %c0] : !buffer, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
    %p1 = spirv.AccessChain %buffer[%c0, %c1] : !buffer, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
    %p2 = spirv.AccessChain %buffer[%c0, %c2] : !buffer, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
    %p3 = spirv.AccessChain %buffer[%c0, %c3] : !buffer, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
    %x = spirv.Load "StorageBuffer" %p0 : f32
    %y = spirv.Load "StorageBuffer" %p1 : f32
    %z = spirv.Load "StorageBuffer" %p2 : f32
    %r = spirv.GL.Cosh %x : f32
    spirv.Store "StorageBuffer" %p3, %r : f32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
