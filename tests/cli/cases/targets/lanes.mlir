// Lane N starts with N. The answers are from the definitions of PTX and of AMD's manuals.
// phifuzz: pipeline = builtin.module(symbol-dce)
// phifuzz: expect0 = [1, 2, 3, 3, 5, 6, 7, 7,  3, 3, 3, 3, 7, 7, 7, 7,  15, 15, 15, 15, 15, 15, 15, 15,  28, 28, 28, 28, 28, 28, 28, 28]
gpu.module @kernels {
  gpu.func @nvvm(%out: memref<4x8xi32>) kernel attributes {known_block_size = array<i32: 8, 1, 1>} {
    %t = gpu.thread_id x
    %lane = nvvm.read.ptx.sreg.laneid : i32
    %all = arith.constant 255 : i32
    %one = arith.constant 1 : i32
    %three = arith.constant 3 : i32
    // Segments of four lanes.
    %fours = arith.constant 0x1c1f : i32
    %down = nvvm.shfl.sync down %all, %lane, %one, %fours : i32 -> i32
    %last = nvvm.shfl.sync idx %all, %lane, %three, %fours : i32 -> i32
    %isLow = arith.cmpi sle, %lane, %three : i32
    %low = nvvm.vote.sync ballot %all, %isLow -> i32
    %sum = nvvm.redux.sync add %lane, %all : i32 -> i32
    %v = vector.from_elements %down, %last, %low, %sum : vector<4xi32>
    %c0 = arith.constant 0 : index
    vector.transfer_write %v, %out[%c0, %t] {permutation_map = affine_map<(i, j) -> (i)>} : vector<4xi32>, memref<4x8xi32>
    gpu.return
  }
}

// -----
// phifuzz: pipeline = builtin.module(gpu.module(convert-gpu-to-rocdl{chipset=gfx942}))
// phifuzz: expect0 = [99, 99, 0, 1, 2, 3, 4, 5,  2, 2, 0, 1, 6, 6, 4, 5,  5, 4, 7, 6, 1, 0, 3, 2,  0, 1, 1, 2, 2, 2, 2, 2]
gpu.module @kernels [#rocdl.target<chip = "gfx942">] {
  gpu.func @rocdl(%out: memref<4x8xi32>) kernel attributes {known_block_size = array<i32: 8, 1, 1>} {
    %t = gpu.thread_id x
    %lane = rocdl.workitem.id.x : i32
    %old = arith.constant 99 : i32
    %zero = arith.constant 0 : i32
    %five = arith.constant 5 : i32
    %shifted = amdgpu.dpp %old %lane row_shr(2 : i32) : i32
    %quad = amdgpu.dpp %old %lane quad_perm([2 : i32, 2 : i32, 0 : i32, 1 : i32]) : i32
    %swizzled = amdgpu.swizzle_bitmode %lane 31 0 5 : i32
    %below = rocdl.mbcnt.lo %five, %zero : (i32, i32) -> i32
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    memref.store %shifted, %out[%c0, %t] : memref<4x8xi32>
    memref.store %quad, %out[%c1, %t] : memref<4x8xi32>
    memref.store %swizzled, %out[%c2, %t] : memref<4x8xi32>
    memref.store %below, %out[%c3, %t] : memref<4x8xi32>
    gpu.return
  }
}

// -----
// Lane L has A[L % 16][L / 16] and B[L / 16][L % 16], and here both are L. So D[i][j] is the sum of
// (i + 16k)(j + 16k) for k below 4, and lane 17 has rows 4 to 7 of column 1.
// phifuzz: pipeline = builtin.module(convert-scf-to-cf,gpu.module(convert-gpu-to-rocdl{chipset=gfx942}))
// phifuzz: expect0 = [4080.0, 4180.0, 4280.0, 4380.0]
gpu.module @kernels [#rocdl.target<chip = "gfx942">] {
  gpu.func @mfma(%out: memref<vector<4xf32>>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %lane = rocdl.workitem.id.x : i32
    %x = arith.sitofp %lane : i32 to f32
    %zeros = arith.constant dense<0.0> : vector<4xf32>
    %d = amdgpu.mfma 16x16x4 %x * %x + %zeros blgp = none : f32, f32, vector<4xf32>
    %c17 = arith.constant 17 : i32
    %isShown = arith.cmpi eq, %lane, %c17 : i32
    scf.if %isShown {
      memref.store %d, %out[] : memref<vector<4xf32>>
    }
    gpu.return
  }
}
