// phifuzz: format = 1
// phifuzz: pipeline = builtin.module(func.func(gpu-async-region))
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: releases = 22
module attributes {gpu.container_module} {
  func.func @main() {
    %token, %bodyResults = async.execute -> !async.value<!gpu.async.token> {
      %token_0 = async.execute {
        %token_1 = async.execute {
          %1 = gpu.wait async
          async.yield
        }
        async.await %token_1 : !async.token
        async.yield
      }
      async.await %token_0 : !async.token
      %0 = gpu.wait async
      async.yield %0 : !gpu.async.token
    }
    async.await %token : !async.token
    return
  }
}
