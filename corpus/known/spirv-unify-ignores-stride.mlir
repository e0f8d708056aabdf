// spirv-unify-aliased-resource scales indices by the sizes of the elements, and never looks at the
// arrays' strides.
// Area: gpu
// Origin: campaign
// Confirmed: Both drivers give 11 where the definition gives 12.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(spirv.module(spirv-unify-aliased-resource))
// phifuzz: shape1 = [4]
// phifuzz: arg0 = [7]
// phifuzz: arg1 = [10, 11, 12, 13]
// phifuzz: expect0 = [12]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = c4db3d20
// phifuzz: antidote = wrong-result in spirv-unify-aliased-resource: rewrite /([< ][if]32), stride=(8|12|16)/ to /\1, stride=4/ if spirv.GlobalVariable /[< ][if]32, stride=(8|12|16)/; rewrite /([< ][if]64|2x[if]32>), stride=(16|24|32)/ to /\1, stride=8/ if spirv.GlobalVariable /([< ][if]64|2x[if]32>), stride=(16|24|32)/; rewrite /(4x[if]32>), stride=(32|48|64)/ to /\1, stride=16/ if spirv.GlobalVariable /4x[if]32>, stride=(32|48|64)/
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
    %r = spirv.Load "StorageBuffer" %second : i32
    spirv.Store "StorageBuffer" %first, %r : i32
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main
  spirv.ExecutionMode @main "LocalSize", 1, 1, 1
}
