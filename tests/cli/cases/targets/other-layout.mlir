// The first pass packs the buffers, which the pointers of the last no longer show.
// phifuzz: pipeline = builtin.module(func.func(test-emulate-narrow-int{arith-compute-bitwidth=1 memref-load-bitwidth=8}),convert-to-llvm,reconcile-unrealized-casts)
func.func @main(%from: memref<8xi4>, %to: memref<8xi4>) {
  memref.copy %from, %to : memref<8xi4> to memref<8xi4>
  return
}
