// A loop in an arm of a selection.
// Beside: selection-in-selection-header
// phifuzz: pipeline = builtin.module()
!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<4 x i32, stride=4> [0])>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]> {
  spirv.GlobalVariable @data bind(0, 0) : !buffer
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %data = spirv.mlir.addressof @data : !buffer
    %p = spirv.AccessChain %data[%zero, %zero] : !buffer, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %x = spirv.Load "StorageBuffer" %p : i32
    %isZero = spirv.IEqual %x, %zero : i32
    %never = spirv.Constant false
    spirv.mlir.selection {
      spirv.BranchConditional %isZero, ^then, ^merge
    ^then:
      spirv.mlir.loop {
        spirv.Branch ^header
      ^header:
        spirv.BranchConditional %never, ^body, ^exit
      ^body:
        spirv.Branch ^continue
      ^continue:
        spirv.Branch ^header
      ^exit:
        spirv.mlir.merge
      }
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
