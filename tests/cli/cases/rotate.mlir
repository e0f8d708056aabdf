// Each lane takes the number of the next in its cluster of four.
// phifuzz: pipeline = builtin.module()
!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<8 x i32, stride=4> [0])>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, GroupNonUniformRotateKHR], [SPV_KHR_subgroup_rotate]> {
  spirv.GlobalVariable @buffer bind(0, 0) : !buffer
  spirv.GlobalVariable @lane built_in("LocalInvocationIndex") : !spirv.ptr<i32, Input>
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %by = spirv.Constant 1 : i32
    %four = spirv.Constant 4 : i32
    %variable = spirv.mlir.addressof @lane : !spirv.ptr<i32, Input>
    %lane = spirv.Load "Input" %variable : i32
    %next = spirv.GroupNonUniformRotateKHR <Subgroup> %lane, %by, cluster_size(%four) : i32, i32, i32 -> i32
    %buffer = spirv.mlir.addressof @buffer : !buffer
    %place = spirv.AccessChain %buffer[%zero, %lane] : !buffer, i32, i32 -> !spirv.ptr<i32, StorageBuffer>
    spirv.Store "StorageBuffer" %place, %next : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @lane
  spirv.ExecutionMode @main "LocalSize", 8, 1, 1
}
