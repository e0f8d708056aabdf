// A shuffle up gets 32 minus its width as the lowest source lane, so in a narrow one no lane has a
// source.
// Area: gpu
// Origin: campaign
// Confirmed: By PTX's definition of shfl.sync.up, whose source must be at least the clamp: here 28.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(gpu.module(convert-gpu-to-nvvm))
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = c0b5b3aa
// phifuzz: antidote = wrong-result in convert-gpu-to-nvvm: excuse gpu.shuffle /shuffle_mode up/ when $2 != 32
gpu.module @kernels {
  gpu.func @main(%out: memref<4xi1>) kernel attributes {known_block_size = array<i32: 4, 1, 1>} {
    %lane = gpu.thread_id x
    %one = arith.constant 1 : i32
    %width = arith.constant 4 : i32
    %value, %valid = gpu.shuffle up %one, %one, %width : i32
    memref.store %valid, %out[%lane] : memref<4xi1>
    gpu.return
  }
}
