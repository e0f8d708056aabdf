// phifuzz: pipeline = builtin.module(async-parallel-for{min-task-size=1},async-to-async-runtime,async-runtime-ref-counting,async-runtime-ref-counting-opt,convert-async-to-llvm,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts)
func.func @f(%x: i32, %m: memref<4xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  scf.parallel (%i) = (%c0) to (%c4) step (%c1) { memref.store %x, %m[%i] : memref<4xi32> }
  %t, %v = async.execute -> !async.value<i32> { async.yield %x : i32 }
  %u, %w = async.execute [%t] (%v as %y: !async.value<i32>) -> !async.value<i32> {
    %s = arith.addi %y, %y : i32
    async.yield %s : i32 }
  %r = async.await %w : !async.value<i32>
  return %r : i32
}
