// For a scalar that is wider than the lanes of the vectors it is aliased with, spirv-unify-aliased-
// resource takes its position within a vector for a lane's number.
// Area: gpu
// Origin: campaign
// Confirmed: mlir-opt's output reads lanes 1 and 2 for the second i64, which is lanes 2 and 3.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(spirv.module(spirv-unify-aliased-resource))
// phifuzz: entry = @main
// phifuzz: shape0 = [8]
// phifuzz: arg0 = [0, 1]
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in spirv-unify-aliased-resource: remove spirv.AccessChain /array<[if]64/ in(spirv.module holds(spirv.GlobalVariable /aliased/ /array<vector<4x[if]32/))
module {
  spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Int64, Int8, Shader], [SPV_KHR_storage_buffer_storage_class]> attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Int64, Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
    spirv.GlobalVariable @output bind(0, 1) {restrict} : !spirv.ptr<!spirv.struct<(!spirv.array<7 x i32, stride=4> [0])>, StorageBuffer>
    spirv.GlobalVariable @alias1 bind(0, 0) {aliased} : !spirv.ptr<!spirv.struct<(!spirv.rtarray<vector<4xi32>, stride=16> [0])>, StorageBuffer>
    spirv.GlobalVariable @alias2 bind(0, 0) {aliased} : !spirv.ptr<!spirv.struct<(!spirv.rtarray<i64, stride=8> [0])>, StorageBuffer>
    spirv.func @main() "None" {
      %cst1_i32 = spirv.Constant 1 : i32
      %output_addr = spirv.mlir.addressof @output : !spirv.ptr<!spirv.struct<(!spirv.array<7 x i32, stride=4> [0])>, StorageBuffer>
      %cst0_i32 = spirv.Constant 0 : i32
      %alias2_addr = spirv.mlir.addressof @alias2 : !spirv.ptr<!spirv.struct<(!spirv.rtarray<i64, stride=8> [0])>, StorageBuffer>
      %0 = spirv.AccessChain %output_addr[%cst0_i32, %cst0_i32] : !spirv.ptr<!spirv.struct<(!spirv.array<7 x i32, stride=4> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
      %1 = spirv.AccessChain %alias2_addr[%cst0_i32, %cst1_i32] : !spirv.ptr<!spirv.struct<(!spirv.rtarray<i64, stride=8> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<i64, StorageBuffer>
      %2 = spirv.Load "StorageBuffer" %1 : i64
      %3 = spirv.UConvert %2 : i64 to i32
      spirv.Store "StorageBuffer" %0, %3 : i32
      spirv.Return
    }
    spirv.EntryPoint "GLCompute" @main
    spirv.ExecutionMode @main "LocalSize", 1, 1, 1
  }
}
