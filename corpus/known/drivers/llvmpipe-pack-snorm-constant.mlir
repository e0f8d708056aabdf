// lavapipe 22.3 packs a constant vector with a negative component wrongly: its sign covers the
// bytes above it.
// Area: driver
// Origin: campaign
// Confirmed: Mesa 26.2 gets it right.
// phifuzz: pipeline = builtin.module()
// phifuzz: arg0 = [1]
// phifuzz: expect0 = [129]
// phifuzz: finds = wrong-result
// phifuzz: driver = llvmpipe
// phifuzz: id = 8b998438
// phifuzz: antidote = wrong-result in llvmpipe: remove spirv.GL.PackSnorm4x8
!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<1 x i32, stride=4> [0])>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @buffer bind(0, 0) : !buffer
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %buffer = spirv.mlir.addressof @buffer : !buffer
    %place = spirv.AccessChain %buffer[%zero, %zero] : !buffer, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %vector = spirv.Constant dense<[-1.0, 0.0, 0.0, 0.0]> : vector<4xf32>
    %packed = spirv.GL.PackSnorm4x8 %vector : vector<4xf32> -> i32
    spirv.Store "StorageBuffer" %place, %packed : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
