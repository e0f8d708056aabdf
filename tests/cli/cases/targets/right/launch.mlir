// phifuzz: pipeline = builtin.module(gpu-kernel-outlining,nvvm-attach-target{chip=sm_80},gpu.module(convert-gpu-to-nvvm{use-bare-ptr-memref-call-conv}),func.func(gpu-async-region),gpu-to-llvm{use-bare-pointers-for-kernels},reconcile-unrealized-casts,gpu-module-to-binary{format=isa})
func.func @main(%host: memref<4xi32>) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %device = gpu.alloc() : memref<4xi32>
  gpu.memcpy %device, %host : memref<4xi32>, memref<4xi32>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %c1, %gz = %c1) threads(%x, %y, %z) in (%sx = %c4, %sy = %c1, %sz = %c1) {
    %own = memref.load %device[%x] : memref<4xi32>
    %sum = gpu.all_reduce add %own uniform {} : (i32) -> i32
    gpu.printf "%d of %d\n", %own, %sum : i32, i32
    memref.store %sum, %device[%x] : memref<4xi32>
    gpu.terminator
  }
  gpu.memcpy %host, %device : memref<4xi32>, memref<4xi32>
  gpu.dealloc %device : memref<4xi32>
  return
}
