// An extract folds to the inserted value, which is not one of its operands. SCCP takes that
// value's first guess and does not look again when it changes.
// Area: other
// Origin: campaign
// Confirmed: Both drivers give 0 where the definition gives 1.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(spirv.module(sccp))
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: expect0 = [0, 0, 1]
// phifuzz: finds = wrong-result
// phifuzz: releases = 16, 19, 22
// phifuzz: id = 10f66aa8
// phifuzz: antidote = wrong-result in sccp: remove spirv.CompositeExtract from(spirv.CompositeInsert|spirv.CompositeConstruct)
// phifuzz: antidote = wrong-result in sccp: remove vector.extract from0(vector.from_elements|vector.broadcast|vector.shuffle)
!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<4 x i32, stride=4> [0])>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]> {
  spirv.GlobalVariable @input bind(0, 0) : !buffer
  spirv.func @main() "None" {
    %cst_vec_3xi32 = spirv.Constant dense<0> : vector<3xi32>
    %input_addr = spirv.mlir.addressof @input : !buffer
    %cst0_i32 = spirv.Constant 0 : i32
    %cst2_i32 = spirv.Constant 2 : i32
    %0 = spirv.AccessChain %input_addr[%cst0_i32, %cst2_i32] : !buffer, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    %cst1_i32 = spirv.Constant 1 : i32
    spirv.mlir.loop {
      spirv.Branch ^bb1(%cst0_i32 : i32)
    ^bb1(%1: i32):
      %2 = spirv.SLessThan %1, %cst2_i32 : i32
      spirv.BranchConditional %2, ^bb2, ^bb3
    ^bb2:
      %3 = spirv.CompositeInsert %1, %cst_vec_3xi32[0 : i32] : i32 into vector<3xi32>
      %4 = spirv.CompositeExtract %3[0 : i32] : vector<3xi32>
      spirv.Store "StorageBuffer" %0, %4 : i32
      %5 = spirv.IAdd %1, %cst1_i32 : i32
      spirv.Branch ^bb1(%5 : i32)
    ^bb3:
      spirv.mlir.merge
    }
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}

// -----
// phifuzz: pipeline = builtin.module(sccp)
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: arg1 = 3
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
module {
  func.func @main(%arg0: memref<4x1xi32>, %arg1: i32) {
    %c0 = arith.constant 0 : index
    %c1_i32 = arith.constant 1 : i32
    %0 = scf.while (%arg2 = %c1_i32) : (i32) -> i32 {
      %1 = arith.cmpi ult, %arg2, %arg1 : i32
      scf.condition(%1) %arg2 : i32
    } do {
    ^bb0(%arg2: i32):
      %1 = vector.from_elements %arg2, %c1_i32, %arg1, %c1_i32 : vector<4xi32>
      %2 = arith.addi %arg2, %c1_i32 : i32
      %3 = vector.extract %1[0] : i32 from vector<4xi32>
      memref.store %3, %arg0[%c0, %c0] : memref<4x1xi32>
      scf.yield %2 : i32
    }
    return
  }
}
