// A conversion to SPIR-V dies asking a vector for its bit width, when it has to cast a vector of
// emulated i8 back for an op that it leaves.
// Area: gpu
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(gpu.module(convert-scf-to-spirv))
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = 35d443db
// phifuzz: antidote = crash in *-to-spirv saying /getWidth|getIntOrFloatBitWidth/: remove * /-> \(vector<[0-9]+x(i8|i16|f16)/
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main() kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c1_i32 = arith.constant 1 : i32
      %c1_i8 = arith.constant 1 : i8
      %0 = arith.index_cast %c1_i32 : i32 to index
      %1 = arith.index_castui %0 : index to i8
      %2 = vector.from_elements %1, %1, %c1_i8, %c1_i8 : vector<4xi8>
      gpu.return
    }
  }
}
