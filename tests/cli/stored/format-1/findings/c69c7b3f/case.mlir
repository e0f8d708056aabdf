// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(func.func(gpu-async-region))
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
module attributes {gpu.container_module} {
  func.func @main(%arg0: index) {
    %token = async.execute {
      %token_0 = async.execute {
        gpu.launch_func  @kernels::@update blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  
        %token_1 = async.execute {
          gpu.launch_func  @kernels::@update blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  
          async.yield
        }
        async.await %token_1 : !async.token
        async.yield
      }
      async.await %token_0 : !async.token
      gpu.launch_func  @kernels::@update blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  
      async.yield
    }
    async.await %token : !async.token
    return
  }
}
