// A shuffle up is valid also where its source would lie before the first lane.
// Area: gpu
// Origin: campaign
// Confirmed: The output compares the source lane only with the end of the range, so valid is true
// for lane 0, where the definition says false.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(gpu.module(convert-gpu-to-rocdl{chipset=gfx942}))
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = 3407e6ef
// phifuzz: antidote = wrong-result in convert-gpu-to-rocdl: remove gpu.shuffle /shuffle_mode up/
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
