// gpu-async-region clones a task to give it more results and erases the old one, while waits of the
// tasks inside it are still on its work list.
// Area: gpu
// Origin: campaign
// Confirmed: `mlir-opt` alone.
// phifuzz: pipeline = builtin.module(func.func(gpu-async-region))
// phifuzz: finds = crash
// phifuzz: releases = 22
// phifuzz: id = c69c7b3f
// phifuzz: antidote = crash in gpu-async-region: remove async.execute in(async.execute)
module attributes {gpu.container_module} {
  func.func @main(%arg0: index) {
    %c1_i32 = arith.constant 1 : i32
    %token, %bodyResults = async.execute -> !async.value<i32> {
      %token_0 = async.execute {
        gpu.launch_func  @kernels::@update blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  
        async.yield
      }
      %token_1 = async.execute [%token_0] {
        async.yield
      }
      async.await %token_1 : !async.token
      gpu.wait 
      async.yield %c1_i32 : i32
    }
    async.await %token : !async.token
    return
  }
}
