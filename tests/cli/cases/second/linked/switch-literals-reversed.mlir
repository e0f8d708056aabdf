// A switch with two cases that store different values.
// Beside: switch-wide-literal
// phifuzz: pipeline = builtin.module()
// phifuzz: arg0 = [1]
!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<4 x i32, stride=4> [0])>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]> {
  spirv.GlobalVariable @data bind(0, 0) : !buffer
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %data = spirv.mlir.addressof @data : !buffer
    %p = spirv.AccessChain %data[%zero, %zero] : !buffer, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %x = spirv.Load "StorageBuffer" %p : i32
    %ten = spirv.Constant 10 : i32
    spirv.mlir.selection {
      spirv.Switch %x : i32, [
        default: ^merge,
        1: ^one,
        2: ^two
      ]
    ^one:
      spirv.Store "StorageBuffer" %p, %ten : i32
      spirv.Branch ^merge
    ^two:
      spirv.Store "StorageBuffer" %p, %zero : i32
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
