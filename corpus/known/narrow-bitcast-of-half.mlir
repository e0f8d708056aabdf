// On a target with Float16 and without Int16, arith.bitcast from f16 to i16 becomes a bitcast to
// the 32-bit container. The pattern does not compare the converted widths.
// Area: gpu
// Origin: campaign
// Confirmed: `mlir-opt` alone.
// Later: live in 24
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 15, 16, 19, 22
// phifuzz: id = eccbfc43
// phifuzz: antidote = invalid-ir in *-to-spirv saying /mismatch in result type bitwidth/: remove arith.bitcast /[if]16/
module attributes {
  gpu.container_module,
  spirv.target_env = #spirv.target_env<
    #spirv.vce<v1.3, [Shader, Float16], [SPV_KHR_storage_buffer_storage_class]>,
    #spirv.resource_limits<>>
} {
  gpu.module @kernels {
    gpu.func @main() kernel
        attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %one = arith.constant 1 : i32
      %half = arith.uitofp %one : i32 to f16
      %bits = arith.bitcast %half : f16 to i16
      gpu.return
    }
  }
}
