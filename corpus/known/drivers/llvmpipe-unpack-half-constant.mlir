// lavapipe 22.3 gives 0 for the upper half of a constant that UnpackHalf2x16 unpacks.
// Area: driver
// Origin: campaign
// Confirmed: Mesa 26.2 gets it right.
// phifuzz: format = 1
// phifuzz: pipeline = builtin.module()
// phifuzz: entry = @main
// phifuzz: arg2 = [3.0, 2.0, 1.0, 3.0, 1.0]
// phifuzz: finds = wrong-result
// phifuzz: driver = llvmpipe
// phifuzz: id = fecc7152
// phifuzz: antidote = wrong-result in llvmpipe: remove spirv.GL.UnpackHalf2x16
module {
  spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Int64, Shader], [SPV_KHR_storage_buffer_storage_class]> attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
    spirv.GlobalVariable @floats bind(0, 2) : !spirv.ptr<!spirv.struct<(!spirv.array<5 x f32, stride=4> [0])>, StorageBuffer>
    spirv.func @main() "None" {
      %cst0_i32 = spirv.Constant 0 : i32
      %floats_addr = spirv.mlir.addressof @floats : !spirv.ptr<!spirv.struct<(!spirv.array<5 x f32, stride=4> [0])>, StorageBuffer>
      %0 = spirv.AccessChain %floats_addr[%cst0_i32, %cst0_i32] : !spirv.ptr<!spirv.struct<(!spirv.array<5 x f32, stride=4> [0])>, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
      %cst-950532245_i32 = spirv.Constant -950532245 : i32
      %1 = spirv.GL.UnpackHalf2x16 %cst-950532245_i32 : i32 -> vector<2xf32>
      %2 = spirv.CompositeExtract %1[1 : i32] : vector<2xf32>
      spirv.Store "StorageBuffer" %0, %2 : f32
      spirv.Return
    }
    spirv.EntryPoint "GLCompute" @main
    spirv.ExecutionMode @main "LocalSize", 1, 1, 1
  }
}
