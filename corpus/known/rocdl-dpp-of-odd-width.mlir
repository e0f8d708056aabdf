// amdgpu.dpp on an integer of 24 bits is lowered to an op with operands of different types.
// Area: gpu
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(convert-amdgpu-to-rocdl{chipset=gfx942})
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = 7398e681
// phifuzz: antidote = invalid-ir in * by AMDGPUDPPLowering: veto amdgpu.dpp not /-> \(?(i8|i16|i32|i64|f16|bf16|f32|f64)\)?$/
gpu.module @kernels {
  gpu.func @main(%x: i24) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %0 = amdgpu.dpp %x %x row_mirror : i24
    gpu.return
  }
}
