// Sibling fusion gives a nest overlapping slices of its range, so an update in place happens twice.
// Area: other
// Origin: campaign
// Confirmed: By definition: the output of `mlir-opt` updates element 1 in trips 0 and 1 of its
// outer loop.
// Later: live in 24
// phifuzz: pipeline = builtin.module(func.func(affine-loop-fusion,affine-parallelize{max-nested=1}),lower-affine,func.func(gpu-map-parallel-loops),convert-parallel-loops-to-gpu,lower-affine,gpu-kernel-outlining,gpu.module(test-spirv-entry-point-abi),convert-gpu-to-spirv,spirv.module(spirv-lower-abi-attrs,spirv-update-vce))
// phifuzz: entry = @main
// phifuzz: arg0 = [0, 1]
// phifuzz: arg1 = [0]
// phifuzz: finds = wrong-result
// phifuzz: id = 80ea2583
// phifuzz: releases = 22
// phifuzz: antidote = wrong-result in affine-loop-fusion: remove affine.load /d[0-9] \+ d[0-9]/ in(affine.for before(affine.for)) shares(affine.load in(affine.for after(affine.for)))
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  func.func @main(%arg0: memref<4xi32>, %arg1: memref<4xi32>) {
    affine.for %arg2 = 0 to 3 {
      affine.for %arg3 = 0 to 4 {
        affine.for %arg4 = 1 to 3 {
          %0 = affine.load %arg0[%arg2 + %arg4 - 1] : memref<4xi32>
        }
      }
    }
    affine.for %arg2 = 0 to 4 {
      %0 = affine.load %arg1[%arg2] : memref<4xi32>
      %1 = affine.load %arg0[%arg2] : memref<4xi32>
      %2 = arith.xori %0, %1 : i32
      affine.store %2, %arg1[%arg2] : memref<4xi32>
    }
    return
  }
}
