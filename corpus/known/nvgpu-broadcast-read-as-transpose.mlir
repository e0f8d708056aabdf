// A read that broadcasts a row is lowered to per-lane loads as if it transposed.
// Area: gpu
// Origin: campaign
// Confirmed: Each lane of the output loads from the row that its column names, where the source
// reads only row 0.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(convert-vector-to-gpu{use-nvgpu=true})
// phifuzz: entry = @main
// phifuzz: arg0 = [1]
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = 29dac529
// phifuzz: antidote = wrong-result in convert-vector-to-gpu with /use-nvgpu/: remove vector.transfer_read /-> \(0, d1\)/
#map = affine_map<(d0, d1) -> (0, d1)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d1, d2)>
#map3 = affine_map<(d0, d1, d2) -> (d0, d1)>
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<8x8xf32>, %arg1: memref<8x8xf32>) kernel attributes {known_block_size = array<i32: 32, 1, 1>} {
      %cst = arith.constant dense<1.000000e+00> : vector<8x8xf16>
      %c0 = arith.constant 0 : index
      %cst_0 = arith.constant 1.000000e+00 : f32
      %0 = vector.transfer_read %arg0[%c0, %c0], %cst_0 {in_bounds = [true, true], permutation_map = #map} : memref<8x8xf32>, vector<8x8xf32>
      %1 = vector.contract {indexing_maps = [#map1, #map2, #map3], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %cst, %cst, %0 : vector<8x8xf16>, vector<8x8xf16> into vector<8x8xf32>
      vector.transfer_write %1, %arg1[%c0, %c0] {in_bounds = [true, true]} : vector<8x8xf32>, memref<8x8xf32>
      gpu.return
    }
  }
}
