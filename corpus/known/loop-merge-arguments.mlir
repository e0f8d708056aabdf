// The serializer writes no OpPhi for the arguments of a loop's merge block, so their uses get id 0.
// Area: gpu
// Origin: campaign
// Confirmed: `spirv-val` refuses the binary.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = invalid-spirv
// phifuzz: releases = 22
// phifuzz: id = 76b92b0a
// phifuzz: antidote = invalid-spirv in serialize saying /Id is N/: remove spirv.mlir.loop child(spirv.mlir.merge argument(spirv.mlir.loop))
!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<1 x i32, stride=4> [0])>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]> {
  spirv.GlobalVariable @output : !buffer
  spirv.func @main() "None" {
    %true = spirv.Constant true
    %cst0_i32 = spirv.Constant 0 : i32
    %output_addr = spirv.mlir.addressof @output : !buffer
    %0 = spirv.AccessChain %output_addr[%cst0_i32, %cst0_i32] : !buffer, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %1 = spirv.mlir.loop -> i32 {
      spirv.Branch ^bb1
    ^bb1:
      spirv.BranchConditional %true, ^bb2, ^bb3(%cst0_i32 : i32)
    ^bb2:
      spirv.Branch ^bb1
    ^bb3(%2: i32):
      spirv.mlir.merge %2 : i32
    }
    spirv.Store "StorageBuffer" %0, %1 : i32
    spirv.Return
  }
}
