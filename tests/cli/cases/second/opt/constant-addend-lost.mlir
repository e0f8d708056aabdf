// IAddCarry of a constant that is not zero.
// Beside: add-carry-zero
// phifuzz: pipeline = builtin.module(spirv.module(canonicalize))
// phifuzz: arg0 = [5]
!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<4 x i32, stride=4> [0])>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]> {
  spirv.GlobalVariable @data bind(0, 0) : !buffer
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %data = spirv.mlir.addressof @data : !buffer
    %p = spirv.AccessChain %data[%zero, %zero] : !buffer, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %x = spirv.Load "StorageBuffer" %p : i32
    %three = spirv.Constant 3 : i32
    %rPair = spirv.IAddCarry %x, %three : !spirv.struct<(i32, i32)>
    %r = spirv.CompositeExtract %rPair[0 : i32] : !spirv.struct<(i32, i32)>
    spirv.Store "StorageBuffer" %p, %r : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
