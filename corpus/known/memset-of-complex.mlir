// The lowering of gpu.memset asks a complex value for the width of a float.
// Area: gpu
// Origin: campaign
// Confirmed: mlir-opt dies.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(gpu-async-region),gpu-to-llvm)
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: antidote = crash in gpu-to-llvm by ConvertMemset*: remove gpu.memset /complex|vector|index/
module {
  func.func @main(%arg0: complex<f32>, %arg1: memref<1x1x1xcomplex<f32>>) {
    gpu.memset  %arg1, %arg0 : memref<1x1x1xcomplex<f32>>, complex<f32>
    return
  }
}
