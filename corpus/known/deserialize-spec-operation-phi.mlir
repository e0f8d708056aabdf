// Deserializing an OpPhi that takes a specialization constant operation gives IR that fails to
// verify.
// phifuzz: pipeline = builtin.module()
// phifuzz: finds = round-trip
// phifuzz: releases = 22
!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<8 x i32, stride=4> [0])>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]> {
  spirv.GlobalVariable @output bind(0, 1) : !buffer
  spirv.func @main() "None" {
    %false = spirv.Constant false
    %cst0_i32 = spirv.Constant 0 : i32
    %output_addr = spirv.mlir.addressof @output : !buffer
    %0 = spirv.AccessChain %output_addr[%cst0_i32, %cst0_i32] : !buffer, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %1 = spirv.SpecConstantOperation wraps "spirv.ISub"(%cst0_i32, %cst0_i32) : (i32, i32) -> i32
    spirv.mlir.loop {
      spirv.Branch ^bb1(%1 : i32)
    ^bb1(%3: i32):
      spirv.BranchConditional %false, ^bb2, ^bb3
    ^bb2:
      spirv.Branch ^bb1(%cst0_i32 : i32)
    ^bb3:
      spirv.mlir.merge
    }
    %2 = spirv.Load "StorageBuffer" %0 : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
