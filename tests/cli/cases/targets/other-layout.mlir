// The first pass packs the buffer, which the pointers of the last no longer show.
// phifuzz: pipeline = builtin.module(func.func(test-emulate-narrow-int{arith-compute-bitwidth=1 memref-load-bitwidth=32}),lower-affine,finalize-memref-to-llvm,convert-func-to-llvm,convert-arith-to-llvm,reconcile-unrealized-casts)
func.func @main(%m: memref<8xi4>) -> i4 {
  %c3 = arith.constant 3 : index
  %0 = memref.load %m[%c3] : memref<8xi4>
  return %0 : i4
}
