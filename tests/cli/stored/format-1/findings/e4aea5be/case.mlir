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
    %token, %bodyResults = async.execute -> !async.value<!gpu.async.token> {
      %memref, %asyncToken = gpu.alloc async () : memref<4xi32>
      gpu.wait [%asyncToken]
      async.yield %asyncToken : !gpu.async.token
    }
    %0 = async.await %bodyResults : !async.value<!gpu.async.token>
    gpu.launch_func  @kernels::@update blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  
    async.await %token : !async.token
    return
  }
}
