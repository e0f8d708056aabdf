// A transposed read of the left operand becomes an ldmatrix whose second and third tiles have
// changed places.
// Area: gpu
// Origin: campaign
// Confirmed: Lanes 8 to 15 of the output address columns 8 to 15 of A, where PTX asks for rows 8 to
// 15 in the second register.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(convert-vector-to-gpu{use-nvgpu=true})
// phifuzz: entry = @main
// phifuzz: arg0 = [0, 0, 0, 0, 0, 0, 0, 0, 1]
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
// phifuzz: id = f334fd09
// phifuzz: antidote = wrong-result in convert-vector-to-gpu with /use-nvgpu/: remove vector.transfer_read /-> \(d1, d0\).*workgroup/
// phifuzz: antidote = wrong-result in convert-vector-to-gpu with /use-nvgpu/: remove vector.contract /\[affine_map<\(d0, d1, d2\) -> \(d2, d0\)>/
#map = affine_map<(d0, d1) -> (d1, d0)>
#map1 = affine_map<(d0, d1, d2) -> (d0, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d1, d2)>
#map3 = affine_map<(d0, d1, d2) -> (d0, d1)>
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<16x16xf16, #gpu.address_space<workgroup>>, %arg1: memref<16x8xf32>) kernel attributes {known_block_size = array<i32: 32, 1, 1>} {
      %cst = arith.constant dense<1.000000e+00> : vector<8x16xf16>
      %c0 = arith.constant 0 : index
      %cst_0 = arith.constant 1.000000e+00 : f16
      %0 = vector.transfer_read %arg0[%c0, %c0], %cst_0 {in_bounds = [true, true], permutation_map = #map} : memref<16x16xf16, #gpu.address_space<workgroup>>, vector<16x16xf16>
      %cst_1 = arith.constant dense<1.000000e+00> : vector<16x8xf32>
      %1 = vector.contract {indexing_maps = [#map1, #map2, #map3], iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<add>} %0, %cst, %cst_1 : vector<16x16xf16>, vector<8x16xf16> into vector<16x8xf32>
      vector.transfer_write %1, %arg1[%c0, %c0] {in_bounds = [true, true]} : vector<16x8xf32>, memref<16x8xf32>
      gpu.return
    }
  }
}
