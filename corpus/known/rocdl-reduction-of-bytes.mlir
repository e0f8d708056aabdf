// The lowering of a subgroup reduction to DPP keeps i8, which LLVM's AMDGPU back end cannot
// promote.
// Area: gpu
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(test-gpu-subgroup-reduce-lowering{expand-to-shuffles=true target=gfx1100},gpu.module(convert-gpu-to-rocdl),gpu-module-to-binary)
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in gpu-module-to-binary saying /Do not know how to promote/: skip if rocdl.* /i8|i1[,)]/
module attributes {gpu.container_module} {
  gpu.module @kernels [#rocdl.target<chip = "gfx1100">] {
    gpu.func @main(%arg0: memref<1x1xi32>) kernel {
      %c0 = arith.constant 0 : index
      %c1_i8 = arith.constant 1 : i8
      %0 = gpu.subgroup_reduce  add %c1_i8 : (i8) -> i8
      %1 = arith.extui %0 : i8 to i32
      memref.store %1, %arg0[%c0, %c0] : memref<1x1xi32>
      gpu.return
    }
  }
}
