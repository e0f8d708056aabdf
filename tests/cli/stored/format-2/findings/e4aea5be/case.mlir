// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(func.func(gpu-async-region))
// phifuzz: entry = @main
// phifuzz: finds = broken-invariant
// phifuzz: releases = 22
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @update() kernel {
      gpu.return
    }
  }
  func.func @main(%arg0: index) {
    %c1_i32 = arith.constant 1 : i32
    %token, %bodyResults = async.execute -> !async.value<i32> {
      %memref = gpu.alloc  () : memref<4xi32>
      async.yield %c1_i32 : i32
    }
    %0 = async.await %bodyResults : !async.value<i32>
    %1 = gpu.launch_func async @kernels::@update blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  
    async.await %token : !async.token
    return
  }
}
