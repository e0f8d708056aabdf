// A store goes astray as a load does.
// phifuzz: pipeline = builtin.module(spirv.module(spirv-unify-aliased-resource))
// phifuzz: shape1 = [4]
// phifuzz: arg0 = [7]
// phifuzz: arg1 = [10, 11, 12, 13]
!buffer = !spirv.ptr<!spirv.struct<(!spirv.array<1 x i32, stride=4> [0])>, StorageBuffer>
!element = !spirv.ptr<i32, StorageBuffer>
!dense = !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=4> [0])>, StorageBuffer>
!padded = !spirv.ptr<!spirv.struct<(!spirv.rtarray<i32, stride=8> [0])>, StorageBuffer>
spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], []> {
  spirv.GlobalVariable @out bind(0, 0) : !buffer
  spirv.GlobalVariable @dense bind(0, 1) {aliased} : !dense
  spirv.GlobalVariable @padded bind(0, 1) {aliased} : !padded
  spirv.func @main() "None" {
    %zero = spirv.Constant 0 : i32
    %out = spirv.mlir.addressof @out : !buffer
    %first = spirv.AccessChain %out[%zero, %zero] : !buffer, i32, i32 -> !element
    %one = spirv.Constant 1 : i32
    %padded = spirv.mlir.addressof @padded : !padded
    %second = spirv.AccessChain %padded[%zero, %one] : !padded, i32, i32 -> !element
    spirv.Store "StorageBuffer" %second, %one : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
