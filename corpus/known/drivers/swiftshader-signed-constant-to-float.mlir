// SwiftShader converts a negative constant to a float as if it were unsigned, when its type has no
// sign, as MLIR's integers do.
// Area: driver
// Origin: campaign
// Confirmed: lavapipe gives -8192, as `OpConvertSToF` asks.
// phifuzz: format = 1
// phifuzz: pipeline = builtin.module()
// phifuzz: entry = @main
// phifuzz: arg2 = [3.0, 2.0, 1.0, 3.0, 1.0, 1.0]
// phifuzz: finds = wrong-result
// phifuzz: driver = SwiftShader
// phifuzz: id = 8aa57a6a
// phifuzz: antidote = wrong-result in SwiftShader: excuse spirv.ConvertSToF when $0 < 0
module {
  spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]> attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
    spirv.GlobalVariable @floats bind(0, 2) : !spirv.ptr<!spirv.struct<(!spirv.array<6 x f32, stride=4> [0])>, StorageBuffer>
    spirv.func @main() "None" {
      %cst0_i32 = spirv.Constant 0 : i32
      %floats_addr = spirv.mlir.addressof @floats : !spirv.ptr<!spirv.struct<(!spirv.array<6 x f32, stride=4> [0])>, StorageBuffer>
      %0 = spirv.AccessChain %floats_addr[%cst0_i32, %cst0_i32] : !spirv.ptr<!spirv.struct<(!spirv.array<6 x f32, stride=4> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
      %cst_vec_2xi32 = spirv.Constant dense<[1048575, -8192]> : vector<2xi32>
      %1 = spirv.ConvertSToF %cst_vec_2xi32 : vector<2xi32> to vector<2xf32>
      %2 = spirv.CompositeExtract %1[1 : i32] : vector<2xf32>
      spirv.Store "StorageBuffer" %0, %2 : f32
      spirv.Return
    }
    spirv.EntryPoint "GLCompute" @main
    spirv.ExecutionMode @main "LocalSize", 1, 1, 1
  }
}
