// The source knows no layout, so this holds those of ldmatrix and mma.sync to MLIR's.
// phifuzz: pipeline = builtin.module(convert-vector-to-gpu{use-nvgpu},lower-affine,canonicalize,convert-nvgpu-to-nvvm,convert-vector-to-llvm,gpu.module(convert-gpu-to-nvvm),reconcile-unrealized-casts)
!a = memref<16x16xf16, #gpu.address_space<workgroup>>
!b = memref<8x16xf16, #gpu.address_space<workgroup>>
gpu.module @kernels {
  gpu.func @main(%a: !a, %b: !b, %c: memref<16x8xf32>, %d: memref<16x8xf32>) kernel attributes {known_block_size = array<i32: 32, 1, 1>} {
    %c0 = arith.constant 0 : index
    %half = arith.constant 0.0 : f16
    %single = arith.constant 0.0 : f32
    %x = vector.transfer_read %a[%c0, %c0], %half {in_bounds = [true, true]} : !a, vector<16x16xf16>
    %y = vector.transfer_read %b[%c0, %c0], %half {in_bounds = [true, true]} : !b, vector<8x16xf16>
    %z = vector.transfer_read %c[%c0, %c0], %single {in_bounds = [true, true]} : memref<16x8xf32>, vector<16x8xf32>
    %r = vector.contract {indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (n, k)>, affine_map<(m, n, k) -> (m, n)>], iterator_types = ["parallel", "parallel", "reduction"]} %x, %y, %z : vector<16x16xf16>, vector<8x16xf16> into vector<16x8xf32>
    vector.transfer_write %r, %d[%c0, %c0] {in_bounds = [true, true]} : vector<16x8xf32>, memref<16x8xf32>
    gpu.return
  }
}
