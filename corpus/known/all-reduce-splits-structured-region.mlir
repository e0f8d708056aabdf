// The expansion of gpu.all_reduce splits its block, also in a region that must have one.
// Area: gpu
// Origin: campaign
// Confirmed: mlir-opt's verifier rejects the output.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(test-gpu-rewrite)
// phifuzz: finds = invalid-ir
// phifuzz: releases = 22
// phifuzz: id = f874fd4c
// phifuzz: antidote = invalid-ir in * by GpuAllReduceRewrite: remove gpu.all_reduce in(scf.*)
gpu.module @kernels {
  gpu.func @main(%x: i32, %c: i1) kernel attributes {known_block_size = array<i32: 4, 1, 1>} {
    scf.if %c {
      %0 = gpu.all_reduce add %x uniform {} : (i32) -> i32
    }
    gpu.return
  }
}
