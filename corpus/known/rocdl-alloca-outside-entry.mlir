// The lowering to ROCDL leaves an alloca in the generic address space, where AMDGPU's back end
// cannot allocate outside the entry block.
// Area: gpu
// Origin: campaign
// Confirmed: mlir-opt aborts with "Cannot select: dynamic_stackalloc".
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(gpu.module(convert-gpu-to-rocdl),reconcile-unrealized-casts,gpu-module-to-binary{format=isa})
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = 7e89ebef
// phifuzz: antidote = crash in gpu-module-to-binary saying /Cannot select: .*(dynamic_stackalloc|FrameIndex)/: remove llvm.alloca
gpu.module @kernels [#rocdl.target] {
  gpu.func @main(%out: memref<1xi32>, %skip: i1, %i: index, %x: i32) kernel {
    cf.cond_br %skip, ^end, ^body
  ^body:
    %c0 = arith.constant 0 : index
    %local = memref.alloca() : memref<4xi32>
    memref.store %x, %local[%i] : memref<4xi32>
    %0 = memref.load %local[%c0] : memref<4xi32>
    memref.store %0, %out[%c0] : memref<1xi32>
    cf.br ^end
  ^end:
    gpu.return
  }
}
