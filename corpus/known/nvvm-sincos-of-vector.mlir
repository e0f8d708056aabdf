// `math.sincos` of a vector is not scalarized for libdevice, and its intrinsic cannot be selected
// for NVPTX.
// Area: gpu
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(gpu-kernel-outlining,nvvm-attach-target,gpu.module(convert-gpu-to-nvvm),gpu-to-llvm,gpu-module-to-binary)
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in gpu-module-to-binary saying /Cannot select: .*(fsin|fcos)/: skip if llvm.intr.sincos
module {
  func.func @main(%arg0: memref<1x1xf32>, %arg1: vector<2xf32>) {
    %c0 = arith.constant 0 : index
    %cst = arith.constant 1.000000e+00 : f32
    gpu.launch blocks(%arg2, %arg3, %arg4) in (%arg8 = %c0, %arg9 = %c0, %arg10 = %c0) threads(%arg5, %arg6, %arg7) in (%arg11 = %c0, %arg12 = %c0, %arg13 = %c0) workgroup(%arg14 : memref<1xf32, #gpu.address_space<workgroup>>) {
      %0 = vector.insert %cst, %arg1 [1] : f32 into vector<2xf32>
      %sin, %cos = math.sincos %0 : vector<2xf32>
      %1 = vector.extract %sin[1] : f32 from vector<2xf32>
      memref.store %1, %arg0[%c0, %c0] : memref<1x1xf32>
      gpu.terminator
    }
    return
  }
}
