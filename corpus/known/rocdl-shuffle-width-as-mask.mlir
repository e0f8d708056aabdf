// A shuffle takes its width for a power of two, so the all_reduce of three invocations drops some.
// Area: gpu
// Origin: campaign
// Confirmed: The output bounds the source of lane 0 by (0 + 3) & -3, which is 1, where the
// definition says 3.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(gpu.module(convert-gpu-to-rocdl{chipset=gfx942}))
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = 93b842d8
// phifuzz: antidote = wrong-result in convert-gpu-to-rocdl: excuse gpu.shuffle when $2 != 4 and $2 != 8 and $2 != 16 and $2 != 32 and $2 != 64
// phifuzz: antidote = wrong-result in convert-gpu-to-rocdl showing wrong-number|sign-of-zero: remove gpu.all_reduce not in(gpu.func /known_block_size = array<i32: ([1248]|32|64), [1248], [12]>/)
gpu.module @kernels {
  gpu.func @main(%out: memref<3xi32>) kernel attributes {known_block_size = array<i32: 3, 1, 1>} {
    %lane = gpu.thread_id x
    %one = arith.constant 1 : i32
    %sum = gpu.all_reduce add %one uniform {} : (i32) -> i32
    memref.store %sum, %out[%lane] : memref<3xi32>
    gpu.return
  }
}
