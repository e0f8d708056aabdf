// The pass moves a task's last gpu.wait to the users of the task's token, and forgets those who
// wait for one of its values. The host then reads the buffer while the fill may still run.
// Area: gpu
// Origin: campaign
// Confirmed: By definition: in the output of `mlir-opt`, no `gpu.wait` stands between the
// asynchronous fill and the load.
// Later: not testable in 24
// phifuzz: pipeline = builtin.module(func.func(gpu-async-region))
// phifuzz: finds = broken-invariant
// phifuzz: releases = 15, 16, 19, 22
// phifuzz: id = e4aea5be
// phifuzz: antidote = broken-invariant in gpu-async-region saying /from one task to another/: remove async.execute /-> .*async.value/
func.func @read(%buffer: memref<i32>, %x: i32) -> i32 {
  %token, %value = async.execute -> !async.value<i32> {
    gpu.memset %buffer, %x : memref<i32>, i32
    async.yield %x : i32
  }
  %ready = async.await %value : !async.value<i32>
  %filled = memref.load %buffer[] : memref<i32>
  async.await %token : !async.token
  return %filled : i32
}
