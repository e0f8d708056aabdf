// SwiftShader takes the signed minimum or maximum of two constants as the unsigned one when their
// type has no sign, as MLIR's integers do.
// Area: driver
// Origin: campaign
// Confirmed: `spirv-opt -O` of SPIRV-Tools 2023.1 folds it the same way.
// phifuzz: pipeline = builtin.module()
// phifuzz: arg0 = [1]
// phifuzz: expect0 = [-3]
// phifuzz: finds = wrong-result
// phifuzz: driver = SwiftShader
// phifuzz: id = 324d5968
// phifuzz: antidote = wrong-result in SwiftShader: excuse spirv.GL.SMin|spirv.GL.SMax|spirv.GL.SClamp when $0 < 0 or $1 < 0 or $2 < 0
!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<1 x i32, stride=4> [0])>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @buffer bind(0, 0) : !buffer
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %buffer = spirv.mlir.addressof @buffer : !buffer
    %place = spirv.AccessChain %buffer[%zero, %zero] : !buffer, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %negative = spirv.Constant -3 : i32
    %min = spirv.GL.SMin %negative, %zero : i32
    spirv.Store "StorageBuffer" %place, %min : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----

// phifuzz: pipeline = builtin.module()
// phifuzz: arg0 = [1]
// phifuzz: expect0 = [0]
// phifuzz: finds = wrong-result
// phifuzz: driver = SwiftShader
!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<1 x i32, stride=4> [0])>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @buffer bind(0, 0) : !buffer
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %buffer = spirv.mlir.addressof @buffer : !buffer
    %place = spirv.AccessChain %buffer[%zero, %zero] : !buffer, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %negative = spirv.Constant -3 : i32
    %max = spirv.GL.SMax %negative, %zero : i32
    spirv.Store "StorageBuffer" %place, %max : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
