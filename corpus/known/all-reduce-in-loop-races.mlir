// The expansion of gpu.all_reduce has no barrier after it reads the result, so in a loop the next
// trip may overwrite that first.
// Area: gpu
// Origin: campaign
// Confirmed: In the output, nothing orders one subgroup's load of element 0 of the buffer before
// the first subgroup's next store to it.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(convert-scf-to-cf,gpu.module(convert-gpu-to-nvvm))
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = dad1a4a4
// phifuzz: antidote = wrong-result in convert-gpu-to-nvvm|convert-gpu-to-rocdl|test-gpu-rewrite|transform* showing race: remove gpu.all_reduce
gpu.module @kernels {
  gpu.func @main(%x: i32) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %0 = scf.for %i = %c0 to %c2 step %c1 iter_args(%sum = %x) -> i32 {
      %next = gpu.all_reduce add %sum uniform {} : (i32) -> i32
      scf.yield %next : i32
    }
    gpu.return
  }
}
