// phifuzz: pipeline = builtin.module(test-gpu-subgroup-reduce-lowering{expand-to-shuffles target=gfx942},gpu.module(convert-gpu-to-rocdl{chipset=gfx942 runtime=HIP}))
gpu.module @kernels [#rocdl.target<chip = "gfx942">] {
  gpu.func @main(%m: memref<64xi32>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %lane = gpu.lane_id
    %own = memref.load %m[%lane] : memref<64xi32>
    %sum = gpu.subgroup_reduce add %own : (i32) -> i32
    gpu.printf "%d\n", %sum : i32
    memref.store %sum, %m[%lane] : memref<64xi32>
    gpu.return
  }
}
