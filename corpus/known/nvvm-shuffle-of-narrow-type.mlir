// A gpu.shuffle of a type that is neither 32 nor 64 bits wide is lowered to nvvm.shfl.sync as it
// is.
// Area: gpu
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Upstream: https://github.com/llvm/llvm-project/pull/197822
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(gpu.module(convert-gpu-to-nvvm))
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = 58807fad
// phifuzz: antidote = invalid-ir in convert-gpu-to-nvvm saying /nvvm.shfl.sync|N-bit signless integer or N-bit float/: remove gpu.shuffle|gpu.all_reduce not /-> \(?(i32|f32)/
gpu.module @kernels {
  gpu.func @main(%x: f16) kernel attributes {known_block_size = array<i32: 4, 1, 1>} {
    %0 = gpu.all_reduce add %x uniform {} : (f16) -> f16
    gpu.return
  }
}
