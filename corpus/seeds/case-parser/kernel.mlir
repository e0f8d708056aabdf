// phifuzz: spec0 = -128
// phifuzz: spec1 = 0.25
// phifuzz: arg3 = [65504, 0x3c00, 6e-8, +2]
// phifuzz: arg4 = [1, 2, 3, 0xffffffffffffffff]
// phifuzz: arg5 = [1e308, 2, 3]
gpu.module @kernels {
  gpu.func @main() kernel {
    gpu.return
  }
}
